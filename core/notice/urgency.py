"""Whether a notice can wait."""

from appealcast.core.notice.facts import Facts
from appealcast.core.notice.lexicon import Cues
from appealcast.core.notice.text import Text

_CUES = Cues("urgency")
_HARMS_PEOPLE = {"personal_rights", "public_safety", "obstructing_officials"}


def is_dangerous(text: Text) -> bool:
    return _CUES.danger.occurs(text)


def is_urgent(text: Text, facts: Facts) -> bool:
    """It errs towards yes: waiting gains a few reposts at best. A closure is urgent for the person named."""
    return (
        facts.kind in ("missing", "closure")
        or facts.level != "none"
        or not _HARMS_PEOPLE.isdisjoint(facts.offences)
        or is_dangerous(text)
        or _CUES.haste.occurs(text)
    )
