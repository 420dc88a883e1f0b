"""The catalogue of everything said to a user, in each language, and the error that speaks from it.

`assets/messages/<topic>.toml` holds entries such as `title = { en = "...", zh = "..." }`, looked up as
`<topic>.title`. Tables may nest. An entry may add `en_one`, which is used when its `count` is 1.
"""

import tomllib
from collections.abc import Iterator
from functools import cache
from typing import Any

from appealcast.core.paths import ASSETS

LANGUAGES = {"en": "English", "zh": "简体中文"}


def _entries(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, dict[str, str]]]:
    if any(isinstance(value, str) for value in table.values()):
        yield prefix, table
    else:
        for name, value in table.items():
            yield from _entries(f"{prefix}.{name}", value)


@cache
def catalogue() -> dict[str, dict[str, str]]:
    return {
        key: entry
        for path in sorted((ASSETS / "messages").glob("*.toml"))
        for key, entry in _entries(path.stem, tomllib.loads(path.read_text(encoding="utf-8")))
    }


def say(key: str, language: str = "en", /, **values: object) -> str:
    entry = catalogue()[key]
    singular = entry.get(f"{language}_one") if str(values.get("count")) == "1" else None
    return (singular or entry[language]).format(**values)


class InputError(Exception):
    """Something the user can put right. The command line and the pages show it without a traceback."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(say(key, **values))
        self.key = key
        self.values = values

    def said(self, language: str) -> str:
        return say(self.key, language, **self.values)
