"""Notices written from a template, with nothing in them but what the officer typed."""

from collections.abc import Mapping
from string import Formatter

from appealcast.core.messages import InputError
from appealcast.core.notice.lexicon import table

TEMPLATES = ("wanted", "reward", "identify", "missing", "closure")
OUTCOMES = ("arrested", "surrendered", "found", "identified", "withdrawn")


def _fields(piece: str) -> list[str]:
    return [name for _, name, _, _ in Formatter().parse(piece) if name]


def fields(template: str, language: str) -> list[str]:
    """What the template can use, in the order that it is written."""
    return [name for piece in table("templates")[template][language] for name in _fields(piece)]


def required(template: str) -> list[str]:
    return list(table("templates")[template]["required"])


def fill(template: str, language: str, typed: Mapping[str, str]) -> str:
    """For a closure, `outcome` is one of OUTCOMES, and `issued` and `reference` are the original notice's."""
    values = {name: words for name, value in typed.items() if (words := value.strip().rstrip("。.，,"))}
    if not all(name in values for name in required(template)):
        raise InputError("drafting.template.incomplete")
    if "outcome" in values:
        values["outcome"] = table("templates.outcomes")[values["outcome"]][language]
    if "age" in values:
        values["age"] = values["age"].rstrip("岁歲")
    pieces = table("templates")[template][language]
    return "".join(
        piece.format_map(values) for piece in pieces if all(name in values for name in _fields(piece))
    )
