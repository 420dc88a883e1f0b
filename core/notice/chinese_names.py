"""Names in Chinese text.

A stretch of characters earns points for its shape, for the words before it and for the words after it.
The words around it count for most, so that a rare name is found as surely as a common one. In a text
about a case, a stretch that spells a name and no word needs no points at all.
"""

import re
from collections.abc import Iterator

import rjieba

from appealcast.core.notice.chinese_spelling import (
    GRAMMAR_TAGS,
    LONGEST,
    LONGEST_DOTTED,
    is_a_word,
    shape_points,
    spells_a_name,
    starts_a_word,
    surname_pattern,
)
from appealcast.core.notice.lexicon import Cues, characters, pattern
from appealcast.core.notice.text import HAN, Text

_ENOUGH, _ENOUGH_OUTSIDE_A_CASE = 5, 6.5
_CUES = Cues("chinese_names")
_LATIN = r"[A-ZÀ-Þ][A-Za-zÀ-ɏ'-]*(?:[ ·][A-Za-zÀ-ɏ][A-Za-zÀ-ɏ'.-]*){0,4}"
# What each group of the patterns `before` and `after` is worth.
_POINTS = {"before": (3, 2, 1), "after": (4, 3, 2)}


def _needs_no_cue(cased: str, start: int, end: int, is_led: bool) -> bool:
    ends = (end, start + 3) if cased[end : end + 1].isalnum() else (end,)
    return (
        spells_a_name(cased[start:end], is_led)
        and starts_a_word(cased, end)
        and not any(_CUES.regex("not_sought").match(cased, at) for at in ends)
    )


def _last_character_points(cased: str, end: int, is_anchored: bool, is_followed: bool) -> float:
    """Less than nothing where a name's last character is more likely to begin what follows it."""
    last, pair = cased[end - 1], cased[end - 1 : end + 1]
    follower = pattern("<people.zh.followers>").match(cased, end - 1)
    is_given = last in characters("people.zh.given")
    if follower and (len(follower[0]) > 1 or last in "于曾现还又都持驾趁系与"):
        return -2.5
    if not is_anchored and is_a_word(pair):
        if not is_given or rjieba.tag(pair, False)[0][1] in ("d", "t"):  # an adverb: 依然, 平时
            return -2.5
        return -0.5 if is_followed or is_a_word(cased[end : end + 2]) else -1.5
    if last in "和为有正自向":  # given names too, unless what they govern follows
        return -1.5 if _CUES.regex("governs").match(cased, end - 1) else 0.5
    return -1 if not (is_anchored or is_given) and rjieba.tag(last, False)[0][1] in GRAMMAR_TAGS else 0


def _end_points(cased: str, start: int, end: int, anchors: dict[int, int]) -> float:
    is_followed = pattern(rf"<people.zh.followers>|[^{HAN}·\d]|\d+[年月日岁]|$").match(cased, end) is not None
    points: float = anchors.get(end, is_followed)
    if end - start > 2 and cased[end : end + 1].isalnum():
        points += _last_character_points(cased, end, end in anchors, is_followed)
    return points


def _stretches(
    cased: str, starts: dict[int, int], ends: dict[int, int], is_case: bool
) -> set[tuple[int, int]]:
    reaches = {start: LONGEST for start, points in starts.items() if points > 1}
    if is_case:
        for surname in pattern(surname_pattern()).finditer(cased):
            reaches.setdefault(surname.start(), len(surname[1]) + 2)
    stretches = set()
    for start, reach in reaches.items():
        stop = start + (LONGEST_DOTTED if "·" in cased[start : start + 9] and start in starts else reach)
        stretches |= {(start, end) for end in range(start + 2, min(stop, len(cased)) + 1)}
    for end in ends:
        reach = LONGEST_DOTTED if "·" in cased[max(0, end - 9) : end] else LONGEST
        stretches |= {(start, end) for start in range(max(0, end - reach), end - 1)}
    return stretches


def _anchors(side: str, cased: str) -> Iterator[tuple[re.Match[str], int]]:
    return ((found, _POINTS[side][(found.lastindex or 1) - 1]) for found in _CUES.regex(side).finditer(cased))


def _is_a_bystander(cased: str, start: int, end: int) -> bool:
    return bool(
        _CUES.regex("bystander_after").match(cased, end)
        or _CUES.regex("bystander_before").search(cased, max(0, start - 6), start)
    )


def find(text: Text) -> Iterator[tuple[int, str]]:
    """Each name that its surroundings give away, with where it starts."""
    cased = text.cased
    is_case = _CUES.regex("about_a_case").search(cased) is not None
    starts = {0: 1} | {found.end(): points for found, points in _anchors("before", cased)}
    ends = {found.start(): points for found, points in _anchors("after", cased)}
    scored = [
        (starts.get(start, -1) + shape + _end_points(cased, start, end, ends), start, end)
        for start, end in _stretches(cased, starts, ends, is_case)
        if (shape := shape_points(cased[start:end])) is not None
        and (start in starts or starts_a_word(cased, start))
    ]
    plain = {
        start for _, start, end in scored if is_case and _needs_no_cue(cased, start, end, start in starts)
    }
    for latin in pattern(_LATIN).finditer(cased):
        shape = (
            3 if " " in latin[0] or "·" in latin[0] else 1 if latin[0].istitle() and len(latin[0]) > 2 else -2
        )
        scored.append((starts.get(latin.start(), 0) + shape + (ends.get(latin.end()) or 0.5), *latin.span()))
    taken = set[int]()
    for points, start, end in sorted(scored, key=lambda entry: (-entry[0], entry[1] - entry[2], entry[1])):
        if points < (_ENOUGH if is_case else _ENOUGH_OUTSIDE_A_CASE) and start not in plain:
            continue
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            if ends.get(end, 0) > 2 or not _is_a_bystander(cased, start, end):
                yield start, cased[start:end]
