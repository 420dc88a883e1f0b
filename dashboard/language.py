"""The visitor's language, and words in it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from appealcast.core.messages import InputError, say

_MARKDOWN_SIGNS = re.compile(r"([!-/:-@\[-`{-~])")


def language_of(locale: str | None) -> str:
    return "zh" if (locale or "").lower().startswith("zh") else "en"


def language() -> str:
    """The one chosen with the switch, or else the browser's."""
    return str(st.session_state.get("language") or language_of(st.context.locale))


def t(key: str, /, **values: object) -> str:
    return say(key, language(), **values)


def plain(text: object) -> str:
    """Users' text made safe for anything that Streamlit reads as Markdown, labels included."""
    return _MARKDOWN_SIGNS.sub(r"\\\1", str(text))


@contextmanager
def showing_errors() -> Iterator[None]:
    """Show an InputError raised in the block as a message, and carry on after the block."""
    try:
        yield
    except InputError as error:
        st.error(plain(t(error.key, **error.values)))
