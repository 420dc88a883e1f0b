"""What Chinese characters spell by themselves, by the lexicon and by jieba's dictionary: a name, or words."""

from functools import cache, lru_cache
from itertools import accumulate

import rjieba

from appealcast.core.notice.lexicon import any_of, characters, pattern, regions, words
from appealcast.core.notice.offences import charge_names
from appealcast.core.notice.text import HAN

LONGEST, LONGEST_DOTTED = 6, 16
_ROLE = "<people.zh.suspects>|<people.zh.victims>|<people.zh.roles>|<people.zh.naming>"
GRAMMAR_TAGS = ("v", "d", "p", "c", "r", "f", "m", "q")
_PROPER_TAGS = ("nr", "nrt", "nrfg", "ns", "nz", "x")
_WORD_LIKE_A_NAME = (
    "<people.zh.not_names>|<people.zh.words_like_names>|<people.zh.countries>|.[家有为]$|.[万千百]元"
)


@cache
def _surnames() -> frozenset[str]:
    return (
        words("people.zh.double_surnames")
        | characters("people.zh.surnames")
        | characters("people.zh.plain_surnames")
    )


@cache
def surname_pattern() -> str:
    return f"(?=({any_of(_surnames())}))"


def surname_length(name: str) -> int:
    return next((length for length in (4, 2, 1) if name[:length] in _surnames() and name[length:]), 0)


def _has_plain_surname(name: str) -> bool:
    return surname_length(name) > 1 or name[0] in characters("people.zh.plain_surnames")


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
def shape_points(name: str) -> float | None:
    """None if it cannot be a name."""
    if not pattern(rf"[{HAN}]{{2,{LONGEST}}}|[{HAN}]+(?:·[{HAN}]+)+").fullmatch(name) or _is_ruled_out(name):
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
        is_guessed = len(name) == 3 and rjieba.tag(name, True) == [(name, "nr")]
        return 3 if is_guessed or _has_plain_surname(name) else 2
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


def is_a_word(pair: str) -> bool:
    return len(rjieba.cut(pair, False)) == 1


def spells_a_name(name: str, is_led: bool) -> bool:
    """Whether it is a surname and a usual given name, in which the dictionary finds no everyday word."""
    surname = surname_length(name)
    if not (surname and characters("people.zh.given").issuperset(name[surname:])):
        return False
    if name[:2] in regions() or pattern(_WORD_LIKE_A_NAME).match(name):
        return False
    is_plain = _has_plain_surname(name)
    is_usual = is_plain or name[0] in characters("people.zh.common_surnames")
    (word, tag), *rest = rjieba.tag(name, False)
    if len(word) > surname and rest:  # 黄金凤, but not 黄金在
        return is_usual and rest[0][1] not in GRAMMAR_TAGS
    if len(word) > surname:  # the dictionary calls many a word of two characters a name
        return tag in _PROPER_TAGS and (is_plain or (is_usual and len(name) > 2 and tag.startswith("nr")))
    given, tag = rjieba.tag(name[surname:], False)[0]
    if is_usual:  # but not in 杭州段发生
        return is_plain or is_led or len(given) == 1 or tag in _PROPER_TAGS
    is_wordless = len(given) == 1 or tag.startswith("nr")  # not 向北方, nor 于衡阳
    return is_led and len(name) > 2 and is_wordless and name[0] not in "和都那来由过但随要寻"
