"""The text that models see: who the subject is makes no difference to it, and neither does repetition."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from appealcast.core.notice.id_numbers import id_numbers
from appealcast.core.notice.lexicon import Cues, any_of, pattern, split, table
from appealcast.core.notice.names import PLACEHOLDERS, mentions
from appealcast.core.notice.repeats import collapse
from appealcast.core.notice.text import LINK, RECENT_TEXTS, URL, Text, has_chinese, replace

NUMBER = "******"
Edit = tuple[int, int, str]

_CUES = Cues("masking")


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
    for code in _CUES.regex("code").finditer(text.cased):
        yield *code.span(), "person"


def _origin(text: Text) -> Iterator[Edit]:
    if "zh" in text.languages:
        for key in ("ethnic_group", "nationality"):
            yield from ((*found.span(), "某族") for found in _CUES.regex(key).finditer(text.lower))
    if "en" in text.languages:
        for found in _CUES.regex("origin_in_english").finditer(text.lower):
            before = text.before(found.start(), 40)
            is_colour = found[2] in ("white", "black") and _CUES.regex("coloured_thing").search(before)
            if found["noun"] is not None or (
                _CUES.regex("introduces_origin").search(before) and not is_colour
            ):
                yield *found.span(), (f"{text.cased[found.start()]} " if found[1] else "") + "certain"


def _numbers(text: Text) -> Iterator[Edit]:
    yield from ((number.start, number.end, NUMBER) for number in id_numbers(text))
    for found in _CUES.regex("part_of_number").finditer(text.lower):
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


@lru_cache(maxsize=RECENT_TEXTS)
def model_text(text: str) -> str:
    """Placeholders for names, sex, origin, ID numbers and links, with everything said only once."""
    read = Text(URL.sub(LINK, text))
    edits = [*_origin(read), *_names(read), *_numbers(read), *_sex(read)]
    return collapse(replace(read.original, edits))
