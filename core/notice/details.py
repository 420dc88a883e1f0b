"""The wanted level, times, description and behaviour: facts that a pattern finds on its own."""

from collections.abc import Iterator

from appealcast.core.notice.lexicon import Cues
from appealcast.core.notice.text import Span, Text

_CUES = Cues("details")
_LEVELS = _CUES.group("levels")


def levels(text: Text) -> Iterator[Span]:
    """Highest first, each labelled with its level."""
    for level, cue in _LEVELS.items():
        for found in cue.find(text):
            if not _CUES.denied.within(text.before(found.start(), 30)):
                yield Span(*found.span(), level)


def dates(text: Text) -> Iterator[Span]:
    """Labelled `birth` for a date of birth, and otherwise `time`."""
    for found in _CUES.time.find(text):
        before, after = text.lower[max(0, found.start() - 20) : found.start()], text.after(found.end(), 4)
        is_birth = (
            _CUES.born_before.within(before)
            or _CUES.born_after.within(after)
            or _CUES.born_before.within(before + found[0][:2])
        )
        yield Span(*found.span(), "birth" if is_birth else "time")


def descriptions(text: Text) -> list[Span]:
    return [Span(*found.span(), "description") for found in _CUES.description.find(text)]


def behaviours(text: Text) -> list[Span]:
    return [Span(*found.span(), "behaviour") for found in _CUES.behaviour.find(text)]
