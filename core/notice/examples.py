"""Fictional notices to try the desk with. The `flawed` one breaks several rules, to show the checks."""

from appealcast.core.notice.lexicon import table

EXAMPLES = ("wanted", "identify", "missing", "flawed")


def example(name: str, language: str) -> str:
    return str(table("examples")[name][language])
