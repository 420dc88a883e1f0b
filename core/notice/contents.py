"""What a notice is expected to give, and which of it is there. A gap is a prompt, never a failure."""

from appealcast.core.notice.facts import LIVE_KINDS, Facts
from appealcast.core.notice.lexicon import Cues
from appealcast.core.notice.reading import Reading
from appealcast.core.notice.urgency import is_dangerous

_CUES = Cues("contents")
_GIVEN_BY = _CUES.group("given_by")
CONTENTS = ("name", *_GIVEN_BY, "description", "photo", "time", "place", "account")
# Of a stranger on camera, or a missing person, less can or need be said.
_ASKED_OF = {
    "wanted": CONTENTS,
    "identify": ("sex", "age", "description", "photo", "time", "place", "account", "warning"),
    "missing": ("name", "sex", "age", "description", "accent", "photo", "time", "place"),
}


def contents(
    reading: Reading, facts: Facts, has_photo: bool | None, expected: tuple[str, ...]
) -> dict[str, bool]:
    """Whether each thing expected of this kind of notice is given. An unknown photo is not asked for."""
    if facts.kind not in LIVE_KINDS:
        return {}
    given = {
        "name": bool(reading.subjects),
        "description": facts.has_description,
        "photo": bool(has_photo),
        "time": facts.has_time,
        "place": facts.has_place,
        "account": bool(facts.offences) or facts.has_behaviour,
    }
    asked = [name for name in expected if name in _ASKED_OF[facts.kind]]
    skipped = {"photo": has_photo is None, "warning": not is_dangerous(reading.text)}
    return {
        name: given[name] if name in given else _GIVEN_BY[name].occurs(reading.text)
        for name in asked
        if not skipped.get(name)
    }
