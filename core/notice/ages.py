"""Whether a suspect is under 18, by a stated age, a birth date, an ID number or plain words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

import cn2an

from appealcast.core.notice.details import dates
from appealcast.core.notice.id_numbers import id_numbers
from appealcast.core.notice.lexicon import Cue
from appealcast.core.notice.names import is_harmed
from appealcast.core.notice.reading import Reading
from appealcast.core.notice.text import Span

ADULT = 18
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
_AGE = Cue(
    zh=r"(?<![\d一二三四五六七八九十])(?P<age>\d\d?|[二三四五六七八九]?十[一二三四五六七八九]?|[七八九])(?P<or>[四五六七八九])?(?:多|来)?周?岁(?!以[上下]|时|那年|起)"
    r"|年龄[:约为 ]*(?P<stated>\d\d?)(?![\d岁周至到~-])",
    en=rf"(?<![\d$£.,/:-])(?P<age>\d\d?|{_TEENS.replace(' ', '|')})[ -]?(?:years?[ -](?:olds?|of age)|yrs?(?:[ -]old)?(?! (?:in|ago))|y/?o)"
    r"|(?:aged?:?|is|now|just) (?:about |around |only |(?:between )?\d\d(?:-| to | and ))?(?P<stated>\d\d?)(?![\d/:'-]|\.\d| ?(?:ft|feet|foot|st|year|month|day|week|mile|hour|minute|[ap]m))",
)
_AFTER_NAME = re.compile(r"(?:, ?| ?\()(\d\d?)(?=[,.)]| (?:of|from|is|was|has|who|and)\b|$)")
_UNDER_AGE = Cue(
    zh=r"未成年(?!人保护|子女)|(?:未满|不满)(?:18|十八|1[4-7]|十[四六])周?岁",
    en=r"juvenile(?! (?:court|detention|facility|hall))|(?:is|as|are|still) (?:a minor|minors)(?! [a-z]+(?<!and)(?<!who)\b)|under (?:the age of )?(?:18|eighteen)|underage|school(?:boy|girl)",
)
_SOMEONE_ELSES = Cue(
    zh=r"(?:带[着走有]?|携|抱着|育有|引诱|教唆|利用|组织|强迫|容留|介绍|胁迫|雇[用佣]|招募|保护|虐待|伤害|遗弃|拐骗|针对|向|对|时年|作案时|当时|当年|案发时)[^,]{0,6}$",
    en=r"(?:with|against|of|on|to|involving|groom\w+|abus\w+|abduct\w+|took|taking|left|leaving|hit|struck|injur\w+|his|her|their|then|was|when \w+ was)"
    r"(?<!lead us to)(?: (?:an?|two|three|his|her|their|young|girl|boy|child|children|girls|boys|son|daughter),?){0,3} $",
)
_A_RELATIVE = Cue(
    zh=r"^的?(?:儿子|女儿|孙|幼|受害|被害)", en=r"^ (?:son|daughter|victim|step\w+|niece|nephew)"
)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


def _age_on(day: date, born: date) -> int:
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


def _number(written: str) -> int:
    if written in _TEENS.split():
        return 10 + _TEENS.split().index(written)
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
    for found in _AGE.find(text):
        age = _number(found["age"] or found["stated"])
        yield *found.span(), age + bool(found.groupdict().get("or"))
    for person in reading.people:
        if stated := _AFTER_NAME.match(text.lower, person.end):
            yield *stated.span(1), int(stated[1])
    for found in _UNDER_AGE.find(text):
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
            _SOMEONE_ELSES.within(before) or _A_RELATIVE.within(after) or is_harmed(text, start, end)
        )
        is_beside_name = owner is not None and (0 <= owner.start - end <= 3 or 0 <= start - owner.end <= 3)
        if (is_the_subjects and (is_beside_name or not is_anothers)) or (owner is None and not is_anothers):
            ages.append((start, end, age, is_the_subjects))
    # Once the named suspects' ages are given, a stray age is a bystander's.
    if any(is_the_subjects for *_, is_the_subjects in ages):
        ages = [entry for entry in ages if entry[3]]
    return [Span(start, end, "minor") for start, end, age, _ in ages if 0 <= age < ADULT]
