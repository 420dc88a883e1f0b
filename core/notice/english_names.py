"""Names in English text: runs of capitalised words that stand where a notice puts a person."""

import re
from collections.abc import Iterator
from functools import cache

from appealcast.core.notice.lexicon import Cues, pattern, words
from appealcast.core.notice.text import HAN, Text, has_chinese

_WORD = re.compile(
    rf"(?<![\w#])(?:(?:[A-Z][a-z]+-)?[A-Z]\.(?= [A-Z])|[JS]r\b\.?"
    rf"|[^\W\d_{HAN}]+(?:(?:-|'(?![sS]\b))[^\W\d_{HAN}]+)*"
    rf"|(?<![^ \n])[{HAN}·]{{2,12}}(?=[,.?]? [\x21-\x7e]|\n[A-Z]))"
)
_CUES = Cues("english_names")
_MONTHS = ("april", "may", "june", "august")


@cache
def _not_names() -> frozenset[str]:
    lists = ("common", "suspects", "titles", "ranks")
    return frozenset().union(*(words(f"people.en.{name}") for name in lists))


def _opens_a_name(text: Text, word: re.Match[str]) -> bool:
    """Whether it is the Guy of "Guy Owen", and not of "This Guy Again" or "Judge Anne Hale"."""
    following = _WORD.match(text.cased, word.end() + 1) if text.cased.startswith(" ", word.end()) else None
    return (
        following is not None
        and following[0].istitle()
        and following[0].lower() not in _not_names() - words("people.en.also_surnames")
        and not pattern(" [A-Z][a-z]").match(text.cased, following.end())
    )


def capitalised_runs(text: Text) -> Iterator[tuple[int, int]]:
    """Stretches of capitalised words that are not everyday ones: names of people, places and bodies."""
    start = end = -1
    joints = r"[ ]{1,2}|[ ][\"'(]|[\"')][ ]|(?:[ ]<people.en.particles>)+[ -]"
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
        is_surname = joins and word[0].istitle() and lower in words("people.en.also_surnames")
        is_given = lower in words("people.en.also_given_names") and _opens_a_name(text, word)
        if not (is_surname or is_given) and (
            lower in _not_names() or lower.split("-")[0] in ("year", "ex", "hit")
        ):
            continue
        if not joins:
            if end >= 0:
                yield start, end
            start = word.start()
        end = word.end()
    if end >= 0:
        yield start, end


def _stands_in_a_sentence(text: Text, start: int, end: int) -> bool:
    """Whether a run is a sentence's subject or object: no heading, no make of car, and nowhere."""
    before, after = text.cased[max(0, start - 30) : start], text.cased[end : end + 30]
    return bool(
        (pattern("[a-z],? $").search(before) or pattern(",? [a-z]").match(after))
        and not pattern(r"[a-z,] [A-Z]\w* $").search(before)
        and not pattern(" [A-Z]").match(after)
        and not _CUES.regex("thing_before").search(before.lower())
        and not _CUES.regex("thing_after").match(after.lower())
        and not _CUES.regex("thing").match(text.lower, start, end)
    )


def _is_a_name(text: Text, start: int, end: int, is_case: bool, joint: str) -> bool:
    """`joint` is the text since the last run that named nobody: a list of places goes on with more."""
    parts = text.lower[start:end].split()
    before, after = text.lower[max(0, start - 30) : start], text.lower[end : end + 60]
    is_full = 1 < len(parts) < 7 or has_chinese(parts[0])
    is_body = parts[-1] in words("people.en.bodies") or pattern("<people.en.origins>").fullmatch(
        " ".join(parts)
    )
    may_be_either = is_full and parts[-1] in words("people.en.also_people")
    is_placed = _CUES.regex("place_before").search(before) or joint in (" and ", " or ", ", and ")
    is_led = _CUES.regex("likely_before").search(before) is not None
    if _CUES.regex("never_before").search(before):
        return False
    if not is_full and ((parts[0] in _MONTHS and is_placed) or parts[0] in words("places.en.known")):
        return False
    if _CUES.regex("sure_after").match(after):
        return is_full or is_led or not (is_placed or is_body)
    if _CUES.regex("sure_before").search(before) or _CUES.regex("sought_after").match(after):
        return (is_led or not is_placed) and (not is_body or may_be_either)
    has_verb = _CUES.regex("verb_after").match(after) is not None
    if is_body and not (may_be_either and (is_led or (is_case and has_verb))):
        return False
    if is_led and is_full:
        return is_case or not before.endswith(("see ", "know ", "to ", "with "))
    if is_led:
        return is_case and before.endswith(("find ", "trace ", "locate ", "seen ", "see ", "for ", "is "))
    if not (is_case and is_full) or is_placed:
        return False
    return has_verb or (joint != ", " and _stands_in_a_sentence(text, start, end))


def find(text: Text) -> Iterator[tuple[int, str]]:
    """Each name that its surroundings give away, with where it starts."""
    is_case = _CUES.regex("about_a_case").search(text.lower) is not None
    place_end = 0
    for start, end in capitalised_runs(text):
        if origin := pattern("<people.en.origins> (?=\\S+ \\S)").match(text.lower, start, end):
            start = origin.end()
        joint = text.lower[place_end : min(start, place_end + 7)] if place_end else ""
        if _is_a_name(text, start, end, is_case, joint):
            yield start, text.cased[start:end]
        else:
            place_end = end
