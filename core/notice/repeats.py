"""Say everything once, so that stuffing a notice with a keyword or hashtag earns nothing."""

import re

from appealcast.core.notice.text import HAN, HANDLE, HASHTAG, LINK, URL, fold, replace

_GAPS = " \n\r\t\xa0\u200b\u3000:：,，、;；!！|/"
_STOPS = "。."
_ADJACENT = re.compile(
    rf"((?:[A-Za-zＡ-Ｚ](?=级|級))?[{HAN}][{HAN}\d]{{0,10}}?[{HAN}]|【[^】]{{1,20}}】)(?:[{_GAPS}]{{0,3}}\1)+"
    rf"|(?<![A-Za-z@/])([A-Za-z]{{2,}}(?: [A-Za-z]+){{0,3}}?)(?:[{_GAPS}]{{1,3}}\2(?![A-Za-z]))+",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r".+?(?:[。！？!?\n]+|\.+(?=\s|$)|$)", re.DOTALL)
_PIECE = re.compile(rf"#?[^\W{HAN}]+|#?[{HAN}]+")
_LONGEST_KEYWORD = 40


def _once_each_hashtag(text: str) -> str:
    prose_end = len(HASHTAG.sub(lambda tag: " " * len(tag[0]), text).rstrip(_GAPS + _STOPS))
    seen, repeats = set(), []
    for tag in HASHTAG.finditer(text):
        key = fold(tag[0]).lower().strip("#")
        if key in seen:
            start, end = tag.span()
            # Among the tags that close a post, a repeat's punctuation goes with it.
            end += start >= prose_end and text[end : end + 1] in tuple("，,、！!。.")
            repeats.append((start - (text[start - 1] in " \n"), end, ""))
        seen.add(key)
    return replace(text, repeats)


def _once_each_sentence(text: str) -> str:
    """Drop each sentence that is made only of what was said before."""
    kept, said, said_words = [], "", set[str]()
    for sentence in _SENTENCE.findall(text):
        lower = sentence.lower()
        pieces = _PIECE.findall(HANDLE.sub("", lower.replace(LINK, "")))
        if not pieces or not all(piece in (said_words if piece.isascii() else said) for piece in pieces):
            kept.append(sentence)
            said += lower
            said_words.update(pieces, (piece.lstrip("#") for piece in pieces))
    return "".join(kept)


def _is_echo(lower: str, start: int, stop: int) -> bool:
    ending = lower[start:stop]
    if lower.find(ending, 0, start) < 0 or not ending[0].isalnum():
        return False
    if re.fullmatch("[a-z0-9'.:/-][a-z0-9]", lower[start - 1 : start + 1]) and lower[start + 1] != "级":
        return False  # the middle of a word
    return not ending.isascii() or bool(
        re.search(rf"(?<![a-z0-9]){re.escape(ending)}(?![a-z0-9])", lower[:start])
    )


def _without_echo(text: str) -> str:
    """Drop words at the very end that were said before, unless they finish a proper sentence."""
    floor = max((found.end() for sign in (HASHTAG, HANDLE, URL) for found in sign.finditer(text)), default=1)
    lower = text.replace("İ", "I").lower()  # the one letter that grows in lower case
    end = len(text)
    while True:
        stop = len(text[:end].rstrip(_GAPS + _STOPS))
        may_echo = text[stop - 1 : stop].isalnum() and lower[stop - 2 : stop] in lower[: stop - 2]
        starts = range(max(floor, stop - _LONGEST_KEYWORD), stop - 1) if may_echo else ()
        echo = next((start for start in starts if _is_echo(lower, start, stop)), None)
        runs_on = echo and re.search(rf"(?:[{HAN}]|(?<![#/\w])[a-z]+ )$", lower[max(0, echo - 30) : echo])
        if echo is None or (runs_on and text[stop : stop + 1] in tuple(_STOPS) and stop < end):
            closing = text[stop:end]
            return text[:stop] + closing.removesuffix(closing.lstrip("。.!！"))
        end = echo


def collapse(text: str) -> str:
    text = _without_echo(_once_each_hashtag(text))
    text = _ADJACENT.sub(lambda run: run[1] or run[2], text)
    return _without_echo(_once_each_sentence(text)).strip()
