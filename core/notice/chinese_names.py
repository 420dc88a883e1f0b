"""Names in Chinese text, found from the words around them so that a rare name is found like a common one."""

from collections.abc import Iterator
from functools import cache

import rjieba

from appealcast.core.notice.lexicon import pattern, regions, table, words
from appealcast.core.notice.text import HAN, Text

_POSSIBLE, _LIKELY, _CERTAIN = range(3)
_LATIN = r"[A-ZÀ-Þ][A-Za-zÀ-ɏ'-]*(?:[ ·][A-Za-zÀ-ɏ][A-Za-zÀ-ɏ'.-]*){0,4}"
_DOTTED = rf"[{HAN}]{{1,8}}(?:·[{HAN}]{{1,8}}){{1,3}}"
# The particulars that follow a name in a notice: "，男，", "（38岁）", "，身份证号".
_SEX = r"[ ,(:、\n]{1,3}(?:性别[: ]{0,2})?[男女某]性?(?![^\W\d])"
_PARTICULARS = (
    r"[ ,(]{1,3}(?:现年|今年)?[\d一二三四五六七八九十]{1,3}周?岁"
    r"|[ ,(]{1,3}(?:公民|居民)?身[份分]|[ ,(]{1,3}(?:<people.zh.ethnic_groups>族|曾用名|绰号|别名|化名|\d{4}年[\d月日]{0,6}出?生)"
)
_ROLE = "<people.zh.suspects>|<people.zh.victims>|<people.zh.roles>"
_PROPER_TAGS = ("nr", "nrt", "nrfg", "ns", "nz", "x")


@cache
def _surnames() -> frozenset[str]:
    return words("people.zh.double_surnames") | frozenset(table("people.zh.surnames")) - {"\n"} | {"某"}


def surname_length(name: str) -> int:
    return next((length for length in (4, 2, 1) if name[:length] in _surnames() and name[length:]), 0)


def _could_be_name(name: str) -> bool:
    return (
        len(name) > 1
        and not any(character in table("people.zh.never_in_names") for character in name[1:])
        and (name[0] in _surnames() or name[0] not in table("people.zh.never_in_names"))
        and not pattern(rf"(?:{_ROLE}|[男女某]性?|某人|[\d一二两三四五]名.*|..?族)$").match(name)
        and name not in words("people.zh.not_names")
        and not _is_place(name)
    )


def _is_ordinary(name: str) -> bool:
    """Whether the dictionary reads it as starting with an everyday word."""
    if "某" in name:
        return False
    word, tag = rjieba.tag(name, False)[0]
    return (len(word) > 1 and tag not in _PROPER_TAGS) or name[:2] in words("people.zh.not_names")


def _is_place(name: str) -> bool:
    is_native = name.endswith("人") and not regions().keys().isdisjoint((name[:2], name[:3], name[-3:-1]))
    return is_native or pattern("..+[省市县区镇乡村籍]人?$").match(name) is not None


def _ending(run: str, certainty: int) -> str:
    """The name at the end of a run of characters, or nothing."""
    leads = pattern(f"(?:{_ROLE}|<people.zh.leads>|[省市县区镇乡村籍]人?)[是为叫]?").finditer(run)
    for rest in (run[cut:] for cut in reversed([0, *(lead.end() for lead in leads)])):
        if pattern(_DOTTED).fullmatch(rest):
            return rest
        if not _could_be_name(rest):
            continue
        if 0 < surname_length(rest) >= len(rest) - 2 and (certainty >= _LIKELY or not _is_ordinary(rest)):
            return rest
        if certainty == _CERTAIN and len(rest) <= 7 and not _is_ordinary(rest):
            return rest
    for name in (run[-4:], run[-3:], run[-2:]):
        if 0 < surname_length(name) >= len(name) - 2 and _could_be_name(name) and not _is_ordinary(name):
            if certainty == _CERTAIN or "某" in name or [tag for _, tag in rjieba.tag(name)] == ["nr"]:
                return name
    return ""


def _beginning(passage: str, is_sure: bool) -> str:
    """The name at the start of a passage, or nothing."""
    if whole := pattern(rf"{_LATIN}|[{HAN}]{{1,2}}?某[某甲乙丙]?").match(passage):
        given = pattern(rf"(?<=某)[{HAN}](?![{HAN}])|(?<=某)[{HAN}](?=<people.zh.sure_followers>)").match(
            passage, whole.end()
        )
        name = whole[0] + (given[0] if given and _could_be_name("某" + given[0]) else "")
        return name if (surname_length(name) or name.isascii()) and len(name) > 1 else ""
    run = pattern(rf"[{HAN}·]*").findall(passage)[0]
    closed = pattern("<people.zh.sure_followers>|$").split(run)[0]
    if "·" in run[:9]:
        head, _, tail = closed.rpartition("·")
        return head + "·" + tail[:1] + pattern("<people.zh.followers>").split(tail[1:])[0][:5] if head else ""
    surname = surname_length(run)
    if is_sure and len(closed) <= max(3, surname + 2) and _could_be_name(closed):
        is_bounded = surname or (closed != run and not _is_ordinary(closed))
        if is_bounded and not pattern("(?:现|今|昨|于|曾|正|还|又)$").search(closed[2:]):
            return closed
    if not surname:
        return ""
    names = [name for name in (run[: surname + 2], run[: surname + 1]) if _could_be_name(name)]
    followed = [name for name in names if pattern("<people.zh.followers>|$").match(run, len(name))]
    if len(followed) == 2 and pattern("于|曾|现|今|昨|正|还|又|持|驾|自").match(run, surname + 1):
        followed.pop(0)
    tokens = rjieba.cut(run[surname + 1 :])
    name = next(iter(followed or (names[-1:] if tokens and len(tokens[0]) > 1 else names)), "")
    if not name or _is_ordinary(name):
        return ""
    return name if (is_sure and followed) or rjieba.tag(name)[0][1] in _PROPER_TAGS[:3] else ""


def find(text: Text) -> Iterator[tuple[int, str]]:
    """Each name that its surroundings give away, with where it starts."""
    cased, ends, last_end = text.cased, set[int](), -100
    is_case = pattern("通缉|悬赏|在逃|协查|线索|嫌疑|寻人|走失").search(cased)
    for anchor in pattern(f"({_SEX})|{_PARTICULARS}|,?<people.zh.sure_followers>").finditer(cased):
        before = cased[max(0, anchor.start() - 40) : anchor.start()]
        run = pattern(rf"(?:{_LATIN}|[{HAN}·]{{2,}})$").search(before)
        # After a name come its particulars, and those are not more names.
        if run is None or (
            not anchor[1]
            and anchor[0][0] == ","
            and anchor.start() - last_end < 40
            and "。" not in cased[last_end : anchor.start()]
            and not pattern(f"(?:{_ROLE}).{{2,4}}$").search(run[0])
        ):
            continue
        certainty = _CERTAIN if anchor[1] else _LIKELY if is_case else _POSSIBLE
        is_latin = not pattern(f"[{HAN}]").match(run[0])
        name = run[0] if is_latin else _ending(run[0][-24:], certainty)
        if len(name) > 1:
            last_end = anchor.start()
            ends.update(range(last_end - len(name), last_end))
            yield last_end - len(name), name
    leads = "通缉|缉捕|缉拿|追捕|抓获|寻找|查找|急寻|杀害|见过|敦促|撤销对"
    sure = "<people.zh.suspects>|<people.zh.victims>"
    for role in pattern(rf"(?:({sure})|<people.zh.roles>|{leads})(?:姓名)?[是为叫]?[: \"「]{{0,3}}").finditer(
        cased
    ):
        if role.end() not in ends:
            name = _beginning(cased[role.end() : role.end() + 40], is_sure=role[1] is not None)
            if name and (role[1] or not name.isascii()):
                yield role.end(), name
