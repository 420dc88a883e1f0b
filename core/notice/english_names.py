"""Names in English text: runs of capitalised words that stand where a notice puts a person."""

import re
from collections.abc import Iterator
from functools import cache

from appealcast.core.notice.lexicon import Cues, pattern, words
from appealcast.core.notice.text import HAN, Text, has_chinese

_WORD = re.compile(
    rf"(?<![\w#])(?:[A-Z]\.(?= [A-Z])|[JS]r\b\.?|[^\W\d_{HAN}]+(?:(?:-|'(?![sS]\b))[^\W\d_{HAN}]+)*"
    rf"|(?<![^ \n])[{HAN}·]{{2,12}}(?=[,.?]? [\x21-\x7e]|\n[A-Z]))"
)
_CUES = Cues("english_names")
_ALSO_SURNAMES = (
    "he",
    "an",
    "do",
    "to",
    "man",
    "you",
    "child",
    "case",
    "march",
    "good",
    "silver",
    "friday",
    "christmas",
    "large",
    "driver",
    "nurse",
)
_ALSO_PEOPLE = (
    "street",
    "close",
    "way",
    "house",
    "bridge",
    "beach",
    "court",
    "wales",
    "lane",
    "park",
    "hill",
    "church",
    "grove",
    "place",
)
_MONTHS = ("april", "may", "june", "august")


@cache
def _not_names() -> frozenset[str]:
    lists = ("common", "suspects", "titles", "ranks")
    return frozenset().union(*(words(f"people.en.{name}") for name in lists))


def capitalised_runs(text: Text) -> Iterator[tuple[int, int]]:
    """Stretches of capitalised words that are not everyday ones: names of people, places and bodies."""
    start = end = -1
    joints = r"[ ]|[ ][\"'(]|[\"')][ ]|(?:[ ]<people.en.particles>)+[ -]"
    for word in _WORD.finditer(text.cased):
        if not (word[0][0].isupper() or has_chinese(word[0])) and not pattern(
            "(?:al|el|d|de)[-'][A-Z]"
        ).match(word[0]):
            continue
        joins = (
            end >= 0 and word.start() - end < 12 and pattern(joints).fullmatch(text.cased, end, word.start())
        )
        lower = word[0].lower()
        # After a given name, "He", "An" and "Do" are surnames.
        is_surname = joins and word[0].istitle() and lower in _ALSO_SURNAMES
        if not is_surname and (lower in _not_names() or lower.split("-")[0] in ("year", "ex", "hit")):
            continue
        if not joins:
            if end >= 0:
                yield start, end
            start = word.start()
        end = word.end()
    if end >= 0:
        yield start, end


def find(text: Text) -> Iterator[tuple[int, str]]:
    """Each name that its surroundings give away, with where it starts."""
    is_case = _CUES.regex("about_a_case").search(text.lower) is not None
    for start, end in capitalised_runs(text):
        if origin := pattern("<people.en.origins> (?=\\S+ \\S)").match(text.lower, start, end):
            start = origin.end()
        parts = text.lower[start:end].split()
        before, after = text.lower[max(0, start - 30) : start], text.lower[end : end + 60]
        is_full = 1 < len(parts) < 7 or has_chinese(parts[0])
        is_body = parts[-1] in words("people.en.bodies") or pattern("<people.en.origins>").fullmatch(
            " ".join(parts)
        )
        is_placed = _CUES.regex("place_before").search(before)
        if pattern(r"\b<people.en.ranks>\.? $|\b(?:at|of) \d+ $").search(before) or (
            not is_full and parts[0] in _MONTHS and is_placed
        ):
            continue
        is_led = _CUES.regex("likely_before").search(before) is not None
        if not is_full and pattern("<places.en.known>$").match(parts[0]):
            found = False
        elif _CUES.regex("sure_after").match(after):
            found = is_full or is_led or not (is_placed or is_body)
        elif _CUES.regex("sure_before").search(before) or _CUES.regex("sought_after").match(after):
            found = (is_led or not is_placed) and (not is_body or (is_full and parts[-1] in _ALSO_PEOPLE))
        elif is_body and not (is_led and is_full and parts[-1] in _ALSO_PEOPLE):
            found = False
        elif is_led and is_full:
            found = is_case or not before.endswith(("see ", "know ", "to ", "with "))
        elif is_led:
            found = is_case and before.endswith(
                ("find ", "trace ", "locate ", "seen ", "see ", "for ", "is ")
            )
        else:
            found = is_case and is_full and not is_placed and bool(_CUES.regex("verb_after").match(after))
        if found:
            yield start, text.cased[start:end]
