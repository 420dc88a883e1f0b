"""The text that models see: who the subject is makes no difference to it, and neither does repetition."""

import re
from collections.abc import Iterator
from functools import cache

from appealcast.core.notice.id_numbers import id_numbers
from appealcast.core.notice.lexicon import any_of, pattern, split, table
from appealcast.core.notice.names import PLACEHOLDERS, mentions
from appealcast.core.notice.repeats import collapse
from appealcast.core.notice.text import LINK, URL, Text, has_chinese, replace

NUMBER = "******"
Edit = tuple[int, int, str]

_PART_OF_NUMBER = (
    r"(?<![\da-z])\d{3,14}[*x×]{4,14}[\dx]{0,4}(?<=[\d*x×]{15})"
    r"|(?:身[份分]证|护照|证件|passport|\bid|\bssn)(?:字?号码?| number| no\.?)?[为是: ]{0,3}([a-z]{0,2}\d[\d*x×-]{5,19})"
)
_ORIGIN = "(?:<people.en.origins>|white|black)"
_ORIGINS = rf"{_ORIGIN}(?:[ /-]{_ORIGIN}){{0,2}}"
_ORIGIN_IN_ENGLISH = (
    rf"(?<![a-z])(?:(an?) )?({_ORIGINS})(?![a-z])(?:(?=,? (?:(?:teenage|young|elderly|\d+-year-old) )?"
    r"(?:<people.en.persons>|origin|descent|appearance|heritage|ethnicity|nationality|accent|passport)\b"
    r"|-born|-skinned)(?P<noun>)|(?= ?(?:[,.;)\n]|$)| (?:and (?!white|black|blue|red|gr[ae]y|green)|with|in|of|aged|about|who|\d)))"
)
_INTRODUCES_ORIGIN = r"(?:\b(?:as|is|was|be|being|are|he's|she's|<people.en.persons>)|(?:race|ethnicity|nationality) ?:|[,(]) ?$"
_COLOURED_THING = (
    r"\b(?:hair|eyes|car|van|vehicle|bike|jacket|coat|top|bag|hat|cap|which|wearing|wore)\b[^,]*,? ?$"
)
_ORIGIN_IN_CHINESE = {
    "某族": r"(?:<people.zh.ethnic_groups>族(?!自治|馆)|<people.zh.races>(?![民员才])"
    r"|(?<=民族[: ])<people.zh.ethnic_groups>(?!\w))",
    "某籍": r"<people.zh.countries>(?:国?籍|裔|(?:人|公民)(?=[,。;)])(?<![^,(是系为名]..人)|(?=[男女][子性孩]))"
    r"|(?<=国籍[: 为])<people.zh.countries>",
}


@cache
def _sexless(language: str) -> tuple[re.Pattern[str], dict[str, str]]:
    neutral = {word: new for new, old in table(f"people.{language}.sexless").items() for word in split(old)}
    if language == "en":
        return re.compile(rf"(?<![a-z]){any_of(neutral)}(?![a-z])"), neutral
    return re.compile(rf"(?<![子儿男]){any_of(neutral)}(?![女排篮足])|[她]"), neutral


def _in_case_of(model: str, word: str) -> str:
    if len(model) > 1 and model.isupper():
        return word.upper()
    return word.capitalize() if model[0].isupper() else word


def _sex(text: Text) -> Iterator[Edit]:
    for language in text.languages:
        words, neutral = _sexless(language)
        for word in words.finditer(text.lower):
            yield *word.span(), _in_case_of(text.cased[word.start() : word.end()], neutral[word[0]])
    for code in re.finditer(r"\b[WBHA]/[MF]\b|\bIC[1-6]\b|(?<=Sex: |SEX: )[MF]\b", text.cased):
        yield *code.span(), "person"


def _origin(text: Text) -> Iterator[Edit]:
    if "zh" in text.languages:
        for placeholder, source in _ORIGIN_IN_CHINESE.items():
            yield from ((*found.span(), placeholder) for found in pattern(source).finditer(text.lower))
    if "en" in text.languages:
        for found in pattern(_ORIGIN_IN_ENGLISH).finditer(text.lower):
            before = text.before(found.start(), 40)
            is_colour = found[2] in ("white", "black") and pattern(_COLOURED_THING).search(before)
            if found["noun"] is not None or (pattern(_INTRODUCES_ORIGIN).search(before) and not is_colour):
                yield *found.span(), (f"{text.cased[found.start()]} " if found[1] else "") + "certain"


def _numbers(text: Text) -> Iterator[Edit]:
    yield from ((number.start, number.end, NUMBER) for number in id_numbers(text))
    for found in pattern(_PART_OF_NUMBER).finditer(text.lower):
        yield *found.span(found.lastindex or 0), NUMBER


def _names(text: Text) -> list[Edit]:
    named = mentions(text)
    is_chinese = has_chinese(replace(text.cased, [(start, end, "") for start, end, *_ in named]))
    placeholders = PLACEHOLDERS["zh" if is_chinese else "en"]
    edits = []
    for start, end, _, is_victim in named:
        # A title tells the sex, and a nationality may stand before a name with no noun between.
        lead = pattern(r"\b(?:<people.en.titles>\.?|<people.en.origins>) $").search(
            text.lower, max(0, start - 20), start
        )
        edits.append((lead.start() if lead else start, end, placeholders[is_victim]))
    return edits


def model_text(text: str) -> str:
    """Placeholders for names, sex, origin, ID numbers and links, with everything said only once."""
    read = Text(URL.sub(LINK, text))
    edits = [*_origin(read), *_names(read), *_numbers(read), *_sex(read)]
    return collapse(replace(read.original, edits))
