"""Phone numbers, and the other ways that a notice gives readers to reply."""

from collections.abc import Iterator

from appealcast.core.notice.id_numbers import id_numbers
from appealcast.core.notice.lexicon import Cues
from appealcast.core.notice.text import URL, Span, Text, fold, positions

_CUES = Cues("contact")


def phone_numbers(text: Text) -> Iterator[Span]:
    in_id_numbers = positions(id_numbers(text))
    for found in _CUES.regex("phone").finditer(text.lower):
        if found.start() in in_id_numbers:
            continue
        before = text.before(found.start(), 30)
        if _CUES.not_a_number_to_call.within(before) or _CUES.regex("measures").match(
            text.lower, found.end()
        ):
            continue
        is_shortcode = len(found["short"] or "") > 3
        if not _CUES.regex("date").match(found[0]) and (
            not is_shortcode or _CUES.says_to_text.within(before)
        ):
            yield Span(*found.span(), "phone")


def ways_to_reply(text: Text) -> Iterator[Span]:
    yield from phone_numbers(text)
    yield from (Span(*found.span(), "message") for found in _CUES.writes.find(text))
    for link in (*URL.finditer(fold(text.original)), *_CUES.regex("website").finditer(text.lower)):
        said = text.before(link.start(), 80) + text.after(link.end(), 30)
        if not said.strip():  # on a line of its own, under its explanation
            said = text.before(max(0, link.start() - 1), 80) if ":" in text.lower[: link.start()][-3:] else ""
        if _CUES.for_tips.within(said):
            yield Span(*link.span(), "link")
