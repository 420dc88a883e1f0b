"""Chinese resident ID numbers."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from appealcast.core.notice.lexicon import Cues
from appealcast.core.notice.text import Text

# Area, birth date, serial and check character, perhaps in groups. The check character is not verified:
# a number with one slip in it still gives the person away.
_NUMBER = re.compile(r"(?<![\da-z])[1-9](?:[ -]?\d){16}[ -]?[\dx×](?![\da-z])", re.ASCII)
_CUES = Cues("id_numbers")


class IdNumber(NamedTuple):
    start: int
    end: int
    born: date | None


def id_numbers(text: Text) -> Iterator[IdNumber]:
    for found in _NUMBER.finditer(text.lower):
        digits, label = re.sub("[ -]", "", found[0]), text.before(found.start(), 16)
        try:
            born = date.fromisoformat(digits[6:14]) if digits[6:8] in ("19", "20") else None
        except ValueError:
            born = None
        if re.search(r"身[份分]|证件|\bid\b", label[-12:]) or (
            born and not _CUES.regex("other_label").search(label)
        ):
            yield IdNumber(*found.span(), born)
