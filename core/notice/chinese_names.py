"""Names in Chinese text.

A stretch of characters earns points for its shape, for the words before it and for the words after it.
The words around it count for most, so that a rare name is found as surely as a common one. In a text
about a case, a stretch that spells a name and no word needs no points at all.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate

import rjieba

from appealcast.core.notice.lexicon import Cues, any_of, characters, pattern, regions, words
from appealcast.core.notice.offences import charge_names
from appealcast.core.notice.text import HAN, Text

_ENOUGH, _ENOUGH_OUTSIDE_A_CASE = 5, 6.5
_LONGEST, _LONGEST_DOTTED = 6, 16
_CUES = Cues("chinese_names")
_LATIN = r"[A-ZÀ-Þ][A-Za-zÀ-ɏ'-]*(?:[ ·][A-Za-zÀ-ɏ][A-Za-zÀ-ɏ'.-]*){0,4}"
_ROLE = "<people.zh.suspects>|<people.zh.victims>|<people.zh.roles>|<people.zh.naming>"
# What each group of the patterns `before` and `after` is worth.
_POINTS = {"before": (3, 2, 1), "after": (4, 3, 2)}
_GRAMMAR_TAGS = ("v", "d", "p", "c", "r", "f", "m", "q")
_PROPER_TAGS = ("nr", "nrt", "nrfg", "ns", "nz", "x")


@cache
def _surnames() -> frozenset[str]:
    return (
        words("people.zh.double_surnames")
        | characters("people.zh.surnames")
        | characters("people.zh.plain_surnames")
    )


@cache
def _surname_pattern() -> str:
    return f"(?=({any_of(_surnames())}))"


def surname_length(name: str) -> int:
    return next((length for length in (4, 2, 1) if name[:length] in _surnames() and name[length:]), 0)


def _is_ruled_out(name: str) -> bool:
    is_native = name.endswith("人") and not regions().keys().isdisjoint((name[:2], name[:3], name[-3:-1]))
    return (
        is_native
        or not characters("people.zh.never_in_names").isdisjoint(name)
        or name in words("people.zh.not_names")
        or name in words("people.zh.hunts")
        or charge_names().within(name)
        or pattern(
            rf"{_ROLE}|<people.zh.never_within>"
            "|[一二两三四五][名个位起]|[二两三四五]人|^(?:[男女某][性人族籍]|.{1,4}族$|..+[省市县区镇乡村籍]人?$)"
        ).search(name)
        is not None
    )


@lru_cache(maxsize=4096)
def _shape_points(name: str) -> float | None:
    """None if it cannot be a name."""
    if not pattern(rf"[{HAN}]{{2,{_LONGEST}}}|[{HAN}]+(?:·[{HAN}]+)+").fullmatch(name) or _is_ruled_out(name):
        return None
    unusual = sum(
        character not in characters("people.zh.transliteration") for character in name.replace("·", "")
    )
    if "·" in name:
        return (
            None if pattern("·..+<people.zh.followers>[^·]*$").search(name) and unusual else 4 - 0.3 * unusual
        )
    surname = surname_length(name)
    is_han = 0 < surname >= len(name) - 2
    if "某" in name:
        return 4 if is_han and name[surname] == "某" else None
    (word, tag), *rest = rjieba.tag(name, False)
    is_everyday = (len(word) > 1 and tag not in _PROPER_TAGS) or name[:2] in words("people.zh.not_names")
    if not unusual and (len(name) > 2 or not is_everyday):
        return 2.5 if len(name) > 2 else 2
    if is_han and not is_everyday and name not in regions():
        is_plain = surname > 1 or name[0] in characters("people.zh.plain_surnames")
        return 3 if is_plain or (len(name) == 3 and rjieba.tag(name, True) == [(name, "nr")]) else 2
    if is_han:
        outruns_the_word = len(name) > len(word) and name[-1] in characters("people.zh.given")
        return 2 if outruns_the_word and name[:2] not in words("people.zh.not_names") else 1
    if len(name) == 2 and name[0] in "阿小老" and not is_everyday:
        return 2
    runs_on = any(len(word) > 1 and tag not in _PROPER_TAGS for word, tag in rest)
    return None if is_everyday or runs_on or pattern("<people.zh.followers>").search(name, 2) else 0


def starts_a_word(text: str, position: int) -> bool:
    """Not the 木斯 of 佳木斯, nor the 方正 of 警方正在."""
    left = max(0, position - 3)
    return position in accumulate(map(len, rjieba.cut(text[left : position + 3], False)), initial=left)


def _is_a_word(pair: str) -> bool:
    return len(rjieba.cut(pair, False)) == 1


def _spells_a_name(name: str, is_led: bool) -> bool:
    """Whether it is a surname and a usual given name, in which the dictionary finds no everyday word."""
    surname = surname_length(name)
    if not (surname and characters("people.zh.given").issuperset(name[surname:])):
        return False
    if name[:2] in regions() or _CUES.regex("word_like_a_name").match(name):
        return False
    is_plain = surname > 1 or name[0] in characters("people.zh.plain_surnames")
    is_usual = is_plain or name[0] in characters("people.zh.common_surnames")
    (word, tag), *rest = rjieba.tag(name, False)
    if len(word) > surname and rest:  # 黄金凤, but not 黄金在
        return is_usual and rest[0][1] not in _GRAMMAR_TAGS
    if len(word) > surname:  # the dictionary calls many a word of two characters a name
        return tag in _PROPER_TAGS and (is_plain or (is_usual and len(name) > 2 and tag.startswith("nr")))
    given, tag = rjieba.tag(name[surname:], False)[0]
    if is_usual:  # but not in 杭州段发生
        return is_plain or is_led or len(given) == 1 or tag in _PROPER_TAGS
    is_wordless = len(given) == 1 or tag.startswith("nr")  # not 向北方, nor 于衡阳
    return is_led and len(name) > 2 and is_wordless and name[0] not in "和都那来由过但随要寻"


def _needs_no_cue(cased: str, start: int, end: int, is_led: bool) -> bool:
    ends = (end, start + 3) if cased[end : end + 1].isalnum() else (end,)
    return (
        _spells_a_name(cased[start:end], is_led)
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
    if not is_anchored and _is_a_word(pair):
        if not is_given or rjieba.tag(pair, False)[0][1] in ("d", "t"):  # an adverb: 依然, 平时
            return -2.5
        return -0.5 if is_followed or _is_a_word(cased[end : end + 2]) else -1.5
    if last in "和为有正自向":  # given names too, unless what they govern follows
        return -1.5 if _CUES.regex("governs").match(cased, end - 1) else 0.5
    return -1 if not (is_anchored or is_given) and rjieba.tag(last, False)[0][1] in _GRAMMAR_TAGS else 0


def _end_points(cased: str, start: int, end: int, anchors: dict[int, int]) -> float:
    is_followed = pattern(rf"<people.zh.followers>|[^{HAN}·\d]|\d+[年月日岁]|$").match(cased, end) is not None
    points: float = anchors.get(end, is_followed)
    if end - start > 2 and cased[end : end + 1].isalnum():
        points += _last_character_points(cased, end, end in anchors, is_followed)
    return points


def _stretches(
    cased: str, starts: dict[int, int], ends: dict[int, int], is_case: bool
) -> set[tuple[int, int]]:
    reaches = {start: _LONGEST for start, points in starts.items() if points > 1}
    if is_case:
        for surname in pattern(_surname_pattern()).finditer(cased):
            reaches.setdefault(surname.start(), len(surname[1]) + 2)
    stretches = set()
    for start, reach in reaches.items():
        stop = start + (_LONGEST_DOTTED if "·" in cased[start : start + 9] and start in starts else reach)
        stretches |= {(start, end) for end in range(start + 2, min(stop, len(cased)) + 1)}
    for end in ends:
        reach = _LONGEST_DOTTED if "·" in cased[max(0, end - 9) : end] else _LONGEST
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
        if (shape := _shape_points(cased[start:end])) is not None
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
