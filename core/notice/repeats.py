"""Say everything once, so that stuffing a notice with a keyword or hashtag earns nothing."""

import re

from appealcast.core.notice.text import HAN, HANDLE, HASHTAG, fold, replace

_GAP = r"[ \n\u3000,，、!！|/]"
_ADJACENT = re.compile(
    rf"((?:[A-Za-zＡ-Ｚ](?=级|級))?[{HAN}]{{2,12}}?)(?:{_GAP}{{0,3}}\1)+"
    rf"|(?<![A-Za-z])([A-Za-z]{{2,}}(?: [A-Za-z]+){{0,3}}?)(?:{_GAP}{{1,3}}\2(?![A-Za-z]))+",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r".+?(?:[。！？!?\n]+|\.+(?=\s|$)|$)", re.DOTALL)
_PIECE = re.compile(rf"[#@]?[^\W{HAN}]+|[#@]?[{HAN}]+")
_LONGEST_KEYWORD = 40


def _once_each_hashtag(text: str) -> str:
    seen, repeats = set(), []
    for tag in HASHTAG.finditer(text):
        key = fold(tag[0]).lower().strip("#")
        if key in seen:
            repeats.append((tag.start() - text.endswith((" ", "\n"), 0, tag.start()), tag.end(), ""))
        seen.add(key)
    return replace(text, repeats)


def _once_each_sentence(text: str) -> str:
    """Drop each sentence that is made only of what was said before."""
    kept, said, said_words = [], "", set[str]()
    for sentence in _SENTENCE.findall(text):
        lower = sentence.lower()
        pieces = _PIECE.findall(lower)
        if not pieces or not all(piece in (said_words if piece.isascii() else said) for piece in pieces):
            kept.append(sentence)
            said += lower
            said_words.update(pieces, (piece.lstrip("#") for piece in pieces))
    return "".join(kept)


def _without_echo(text: str) -> str:
    """Drop words at the very end that were said before, unless a full stop makes them part of a sentence."""
    floor = max((found.end() for sign in (HASHTAG, HANDLE) for found in sign.finditer(text)), default=0)
    lower = "".join(character.lower()[0] for character in text)
    end = len(text.rstrip())
    while True:
        stop = len(text[:end].rstrip(" \n\u3000,，、!！|/"))
        starts = (
            range(max(floor, stop - _LONGEST_KEYWORD), stop - 1) if text[stop - 1 : stop].isalnum() else ()
        )
        echo = next((start for start in starts if _is_echo(lower, start, stop)), None)
        if echo is None:
            return text[:end]
        end = len(text[:echo].rstrip(" \n\u3000,，、|/"))


def _is_echo(lower: str, start: int, stop: int) -> bool:
    if not lower[start].isalnum() or re.fullmatch(
        "[a-z0-9][a-z0-9]|[-'.:][a-z0-9]", lower[start - 1 : start + 1]
    ):
        return False
    ending = lower[start:stop]
    if ending.isascii() and lower.find(ending, 0, start) >= 0:
        return re.search(rf"(?<![a-z0-9]){re.escape(ending)}(?![a-z0-9])", lower[:start]) is not None
    return lower.find(ending, 0, start) >= 0


def collapse(text: str) -> str:
    text = _ADJACENT.sub(lambda run: run[1] or run[2], _once_each_hashtag(text))
    return _without_echo(_once_each_sentence(text)).strip()
