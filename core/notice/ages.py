"""Whether a suspect is under 18, by a stated age, a birth date, an ID number or plain words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

import cn2an

from appealcast.core.notice.details import dates
from appealcast.core.notice.id_numbers import id_numbers
from appealcast.core.notice.lexicon import Cues
from appealcast.core.notice.names import is_harmed
from appealcast.core.notice.reading import Reading
from appealcast.core.notice.text import Span

ADULT = 18
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"]
_CUES = Cues("ages")
_AFTER_NAME = re.compile(
    rf"(?:, ?| ?\()(?:aged )?(\d\d?|{'|'.join(_TEENS)})(?=[,.)]| (?:of|from|is|was|has|who|and)\b|$)"
)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def _age_on(day: date, born: date) -> int:
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


def _number(written: str) -> int:
    if written in _TEENS:
        return 10 + _TEENS.index(written)
    return int(written) if written.isdigit() else int(cn2an.cn2an(written.replace("零", "〇"), "smart"))


def _birthdays(written: str, today: date) -> Iterator[date]:
    """Each date that the words can mean. A month or day left out is taken from the middle."""
    numbers = [_number(part) for part in re.findall(r"\d+|[〇零一二三四五六七八九十]+", written)]
    month = next((index for index, name in enumerate(_MONTHS, start=1) if name in written), None)
    if not numbers or (month and max(numbers) < 1900):
        return
    year = numbers.pop(0 if numbers[0] > 31 else -1)
    if year < 100:
        year += 2000 if year <= today.year % 100 else 1900
    if month:
        orders = [(month, *numbers, 15)]
    else:
        orders = [(*numbers, 15) if numbers else (7, 1)]
        orders += (
            [(numbers[1], numbers[0])] if len(numbers) == 2 and not re.match(r"\d{4}|\D", written) else []
        )
    for order in orders:
        with suppress(ValueError):
            yield date(year, order[0], order[1])


def _ages(reading: Reading, today: date) -> Iterator[tuple[int, int, int]]:
    """(start, end, age) of everyone whose age the text tells."""
    text = reading.text
    for found in _CUES.age.find(text):
        age = _number(found["age"] or found["stated"])
        yield *found.span(), age + bool(found.groupdict().get("or"))
    for person in reading.people:
        if stated := _AFTER_NAME.match(text.lower, person.end):
            yield *stated.span(1), _number(stated[1])
    for found in _CUES.under_age.find(text):
        if not re.search(r"(?:不是|并非|非|not (?:a )?)$", text.before(found.start(), 8)):
            yield *found.span(), ADULT - 1
    for start, end, label in dates(text):
        with suppress(ValueError):  # numerals that spell no number
            if label == "birth" and (born := max(_birthdays(text.lower[start:end], today), default=None)):
                yield start, end, _age_on(today, born)
    yield from ((start, end, _age_on(today, born)) for start, end, born in id_numbers(text) if born)


def minors(reading: Reading, today: date) -> list[Span]:
    text = reading.text
    ages = []
    for start, end, age in _ages(reading, today):
        before, after = text.before(start), text.after(end)
        owner = reading.person_at(start, end)
        is_the_subjects = owner is not None and not owner.is_victim
        is_anothers = (
            _CUES.someone_elses.within(before)
            or _CUES.a_relative.within(after)
            or is_harmed(text, start, end)
        )
        is_beside_name = owner is not None and (0 <= owner.start - end <= 3 or 0 <= start - owner.end <= 3)
        if (is_the_subjects and (is_beside_name or not is_anothers)) or (owner is None and not is_anothers):
            ages.append((start, end, age, is_the_subjects))
    # Once the named suspects' ages are given, a stray age is a bystander's.
    if any(is_the_subjects for *_, is_the_subjects in ages):
        ages = [entry for entry in ages if entry[3]]
    return [Span(start, end, "minor") for start, end, age, _ in ages if 0 <= age < ADULT]
