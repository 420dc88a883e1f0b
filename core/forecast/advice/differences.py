"""What changed between two drafts' texts."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

_TOKEN = re.compile(r"[A-Za-z0-9']+|.", re.DOTALL)  # an English word, or any one character


def changed_words(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Pieces labelled `same`, `removed` or `added`, in reading order."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    for change, start, end, new_start, new_end in SequenceMatcher(
        None, before, after, autojunk=False
    ).get_opcodes():
        if end > start:
            yield "same" if change == "equal" else "removed", "".join(before[start:end])
        if change != "equal" and new_end > new_start:
            yield "added", "".join(after[new_start:new_end])
