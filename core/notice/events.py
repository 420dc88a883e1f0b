"""Whether the search is over: arrests, surrenders and findings that really happened, and to the subject."""

import re

from appealcast.core.notice.lexicon import Cues
from appealcast.core.notice.text import Span, Text

_CUES = Cues("events")
_ENDINGS = _CUES.group("endings")
SOUGHT_NOW = _CUES.sought_now


def _happened(text: Text, event: re.Match[str], label: str) -> bool:
    before, after = text.before(event.start()), text.after(event.end(), 30)
    if label == "withdrawn":
        return not (
            _CUES.denied.within(before)
            or _CUES.not_yet.within(before[-4:])
            or re.match("缓刑|假释|取保|监外", after)
        )
    is_done = re.search("已[^,]{0,10}$|成功$", before + event[0][:1].strip("抓找落归到"))
    is_hoped_for = _CUES.not_yet.within(before) or _CUES.condition.within(after)
    is_beside_the_point = (
        _CUES.someone_else.within(before) or _CUES.long_ago.within(before) or _CUES.disputed.within(after)
    )
    return not (_CUES.denied.within(before) or is_beside_the_point or (is_hoped_for and not is_done))


def _is_still_awaited(text: Text, arrest: re.Match[str]) -> bool:
    before = text.before(arrest.start())
    return _CUES.denied.within(before) and not _CUES.until_now.within(before)


def _is_looking_back(text: Text, flight: re.Match[str]) -> bool:
    """Whether a flight told after the arrest is the story of what came before it."""
    before = text.before(flight.start(), 120)
    is_fresh = _CUES.present_tense.within(flight[0]) or _CUES.let_out.within(before)
    return not is_fresh and _CUES.looking_back.within(before)


def endings(text: Text) -> list[Span]:
    """The events that end the search, labelled with how it ended. Empty while anybody is still sought."""
    events = [(event, label) for label, cue in _ENDINGS.items() for event in cue.find(text)]
    ended = sorted(Span(*event.span(), label) for event, label in events if _happened(text, event, label))
    if not ended:
        return []
    # "UPDATE: ARRESTED", above the old appeal
    if "zh" not in text.languages and re.fullmatch(r"\W*(?:update\W+|now )?", text.lower[: ended[0].start]):
        return [] if _CUES.still_sought.occurs(text) else ended
    is_called_off = any(span.label in ("withdrawn", "found") for span in ended)
    is_awaited = any(label == "arrested" and _is_still_awaited(text, event) for event, label in events)
    has_fled_again = not _CUES.thanks.occurs(text) and any(
        flight.start() >= ended[-1].end and not _is_looking_back(text, flight)
        for flight in SOUGHT_NOW.find(text)
    )
    is_open = _CUES.still_sought.occurs(text) or (is_awaited and not is_called_off) or has_fled_again
    return [] if is_open else ended
