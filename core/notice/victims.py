"""What would identify a crime's victim: a full name, a home address, a phone number or an ID number."""

from collections.abc import Iterator

from appealcast.core.notice.contact import phone_numbers
from appealcast.core.notice.id_numbers import id_numbers
from appealcast.core.notice.lexicon import Cues, pattern
from appealcast.core.notice.reading import Reading
from appealcast.core.notice.text import Span, has_chinese

_CUES = Cues("victims")


def _is_full(name: str) -> bool:
    if has_chinese(name):
        return not pattern(
            r"某|^[小老阿]|(?:女士|先生|小姐|阿姨|大[爷妈姐叔]|奶奶|爷爷|老[太汉师板伯]|师傅|同学|医生|姓.*|氏)$"
        ).search(name)
    return len([part for part in name.split() if len(part.strip(".")) > 1]) > 1


def _is_the_victims(reading: Reading, span: Span) -> bool:
    """Whether the last person spoken of, in this sentence, is a victim."""
    text = reading.text
    start, end = text.sentence(span.start, 80)
    owner = reading.person_at(span.start, span.end)
    since = text.lower[owner.end if owner and owner.end <= span.start else start : span.start]
    victim, other = _CUES.victim.last_in(since), _CUES.someone_else.last_in(since)
    if max(victim, other) >= 0:
        return victim > other
    return (
        owner.is_victim
        if owner
        else span.label == "address" and _CUES.victim.within(text.lower[span.end : end])
    )


def identified_victims(reading: Reading) -> Iterator[Span]:
    """Labelled `name`, `address`, `phone` or `id`."""
    text = reading.text
    for person in reading.people:
        if person.is_victim and _is_full(person.name):
            yield Span(person.start, person.end, "name")
    doors = [Span(*door.span(), "address") for door in _CUES.door.find(text)]
    homes = [door for door in doors if _CUES.home.within(text.lower[slice(*text.sentence(door.start, 60))])]
    numbers = [Span(number.start, number.end, "id") for number in id_numbers(text)]
    phones = [
        phone
        for phone in phone_numbers(text)
        if phone.end - phone.start > 6 and not _is_for_tips(reading, phone)
    ]
    yield from (span for span in (*homes, *numbers, *phones) if _is_the_victims(reading, span))


def _is_for_tips(reading: Reading, phone: Span) -> bool:
    """A number that readers are asked to call is the police's, unless it is said to be the victim's."""
    clause = reading.text.before(phone.start, 40).rpartition(",")[2]
    return bool(pattern("请|拨|致电|call|ring|phone |dial|text").search(clause)) and not _CUES.victim.within(
        clause
    )
