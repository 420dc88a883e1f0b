"""The word lists in `assets/notice/`, and patterns made from them.

A list is a TOML string of entries parted by commas or line breaks, in simplified Chinese or lower-case
English, and is named by its file and key: `people.zh.surnames`.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from appealcast.core.notice.text import Text
from appealcast.core.paths import ASSETS

FOLDER = ASSETS / "notice"


@cache
def table(name: str) -> Any:
    parent, _, key = name.rpartition(".")
    if parent:
        return table(parent)[key]
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def split(entries: str) -> list[str]:
    return [entry.strip() for entry in re.split("[,\n]", entries) if entry.strip()]


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(split(table(name)))


@cache
def characters(name: str) -> frozenset[str]:
    """A list of single characters, written without commas."""
    return frozenset(table(name)) - {"\n"}


@cache
def regions() -> dict[str, str]:
    """The province of each province and prefecture, by name."""
    listed = table("places.zh.provinces")
    return {name: province for province, cities in listed.items() for name in (province, *split(cities))}


def any_of(entries: Iterable[str]) -> str:
    """A pattern for the longest of these entries: a trie, so that a long list is still quick."""
    tails: dict[str, list[str]] = defaultdict(list)
    for entry in sorted(entries):
        tails[entry[:1]].append(entry[1:])
    may_end = tails.pop("", None) is not None
    branches = [re.escape(head) + any_of(rest) for head, rest in tails.items()]
    if not branches or (len(branches) == 1 and not may_end):
        return "".join(branches)
    return f"(?:{'|'.join(branches)}){'?' * may_end}"


@cache
def _any_word_of(name: str) -> str:
    """One look at the first character spares most positions a try of every branch."""
    heads = re.escape("".join(sorted({word[0] for word in words(name)})))
    return f"(?:(?=[{heads}]){any_of(words(name))})"


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compile on first use, with each `<file.key>` standing for any word of that list."""
    return re.compile(re.sub(r"<(\w+(?:\.\w+)+)>", lambda name: _any_word_of(name[1]), source))


class Cue:
    """One idea, as a pattern in each language. English matches whole words only."""

    def __init__(self, zh: str = "(?!)", en: str = "(?!)") -> None:
        self._sources = {"zh": zh, "en": rf"(?a)(?<!\w)(?:{en})(?![a-z])"}

    def find(self, text: Text) -> Iterator[re.Match[str]]:
        for language in text.languages:
            yield from pattern(self._sources[language]).finditer(text.lower)

    def occurs(self, text: Text) -> bool:
        if self not in text.answers:
            text.answers[self] = next(self.find(text), None) is not None
        return text.answers[self]

    def within(self, passage: str) -> bool:
        """Whether it occurs in a piece of `Text.lower`."""
        return any(cue.search(passage) for cue in self._patterns_for(passage))

    def last_in(self, passage: str) -> int:
        """Where it last occurs in a piece of `Text.lower`, or -1."""
        return max(
            (found.start() for cue in self._patterns_for(passage) for found in cue.finditer(passage)),
            default=-1,
        )

    def _patterns_for(self, passage: str) -> Iterator[re.Pattern[str]]:
        if not passage.isascii():
            yield pattern(self._sources["zh"])
        yield pattern(self._sources["en"])


class Cues:
    """The patterns in `cues/<file>.toml`, where each line of an entry is another alternative."""

    def __init__(self, file: str) -> None:
        self._entries = table(f"cues/{file}")
        self._sources = _joined(self._entries.get("regex", {}))

    def __getattr__(self, key: str) -> Cue:
        if key not in self._entries:
            raise AttributeError(key)
        cue = self.__dict__[key] = Cue(**_joined(self._entries[key]))
        return cue

    def group(self, key: str) -> dict[str, Cue]:
        return {name: Cue(**_joined(entry)) for name, entry in self._entries[key].items()}

    def regex(self, key: str) -> re.Pattern[str]:
        """One that is used as written, whatever the language."""
        return pattern(self._sources[key])


def _joined(entries: dict[str, str]) -> dict[str, str]:
    return {key: "|".join(lines.splitlines()) for key, lines in entries.items()}
