"""A text's length as each platform counts it."""

import re
import unicodedata
from math import ceil
from typing import NamedTuple

from appealcast.core.notice.text import URL

PLATFORMS = ("weibo", "x", "facebook")
_X_LINK = 23
_X_NARROW = re.compile("[\x00-\u10ff\u2000-\u200d\u2010-\u201f\u2032-\u2037]")
_PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_EMOJI = re.compile(f"[\U0001f1e6-\U0001f1ff]{{2}}|[#*0-9]\ufe0f?\u20e3|{_PICTURE}(?:\u200d{_PICTURE})*")


class Length(NamedTuple):
    used: int
    limit: int
    folds_at: int | None = None  # beyond this, readers must tap to see the rest


def length(text: str, platform: str) -> Length:
    text = unicodedata.normalize("NFC", text.strip())
    if platform == "weibo":  # two ASCII characters make one
        narrow = sum(character.isascii() for character in text)
        return Length(len(text) - narrow + ceil(narrow / 2), 2_000, 140)
    if platform in ("x", "twitter"):  # Chinese characters and whole emoji count twice
        text = _EMOJI.sub("..", URL.sub("." * _X_LINK, text))
        return Length(2 * len(text) - len(_X_NARROW.findall(text)), 280)
    return Length(len(text), 63_206)
