"""Words that treat an unconvicted subject as guilty."""

from collections.abc import Iterator

from appealcast.core.notice.history import previous_convictions
from appealcast.core.notice.lexicon import Cues
from appealcast.core.notice.reading import Reading
from appealcast.core.notice.text import Span, Text, positions

_CUES = Cues("guilt")


def _labels(text: Text) -> Iterator[Span]:
    for found in _CUES.criminal.find(text):
        if not _CUES.softened.within(text.before(found.start(), 30)):
            yield Span(*found.span(), "label")


def _statements(reading: Reading) -> Iterator[Span]:
    text = reading.text
    subjects = {person.start for person in reading.subjects} | {
        found.start() for found in _CUES.the_subject.find(text)
    }
    for deed in _CUES.did_it.find(text):
        start, end = text.sentence(deed.start(), 150)
        is_theirs = not subjects.isdisjoint(range(start, deed.start())) or (
            # 杀害王某的张三: the deed comes first.
            "的" in text.lower[deed.end() : deed.end() + 14]
            and any(
                text.lower[at - 1] == "的" for at in subjects.intersection(range(deed.end(), deed.end() + 15))
            )
        )
        is_told_plainly = not (
            _CUES.not_their_deed.within(text.before(deed.start(), 20))
            or _CUES.names_a_case.within(text.after(deed.end(), 10))
        )
        if is_theirs and is_told_plainly and not _CUES.hedge.within(text.lower[start:end]):
            yield Span(*deed.span(), "statement")


def guilt(reading: Reading) -> list[Span]:
    """Labelled `label` where the subject is called a criminal, and `statement` where said to have done it."""
    text = reading.text
    past = positions(previous_convictions(text))
    is_convicted = any(
        found.start() not in past and not _CUES.not_yet.within(text.before(found.start(), 30))
        for found in _CUES.convicted.find(text)
    )
    if is_convicted or not (reading.subjects or _CUES.pictured.occurs(text)):
        return []
    return [span for span in (*_labels(text), *_statements(reading)) if span.start not in past]
