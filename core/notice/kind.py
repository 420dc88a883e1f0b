"""What kind of notice a text is, and where the search stands."""

from appealcast.core.notice.contact import ways_to_reply
from appealcast.core.notice.events import SOUGHT_NOW, endings
from appealcast.core.notice.facts import Facts
from appealcast.core.notice.lexicon import Cues
from appealcast.core.notice.reward import PROMISE
from appealcast.core.notice.text import Span, Text

_CUES = Cues("kind")


def _is_other_business(text: Text, is_named: bool, has_offence: bool) -> bool:
    """A film, an advertisement, a warning or a recruitment drive, which may borrow a notice's words."""
    is_an_appeal = _CUES.suspect.occurs(text) and (is_named or _CUES.identity_unknown.occurs(text))
    if _CUES.fiction.occurs(text):
        return not (is_an_appeal and (_CUES.appeal.occurs(text) or _CUES.asks.occurs(text)))
    is_a_case = (is_named and (has_offence or _CUES.missing.occurs(text))) or (
        has_offence and _CUES.identity_unknown.occurs(text) and _CUES.pictured.occurs(text)
    )
    return _CUES.other_business.occurs(text) and not (is_an_appeal or is_a_case)


def _is_about_a_suspect(text: Text, has_offence: bool) -> bool:
    """As against a missing person, to whom an offence may have been done."""
    is_accused = (
        _CUES.wanted.occurs(text)
        or _CUES.suspect.occurs(text)
        or (has_offence and not _CUES.missing.occurs(text))
    )
    return is_accused and not _CUES.not_a_suspect.occurs(text)


def _asks_the_public(text: Text) -> bool:
    return _CUES.appeal.occurs(text) or _CUES.asks.occurs(text) or PROMISE.occurs(text)


def _kind_without_a_crime(text: Text, is_named: bool) -> str:
    if not is_named:
        is_sought = _CUES.appeal.occurs(text) or _CUES.last_seen.occurs(text)
        if _CUES.missing.occurs(text) and is_sought and _CUES.a_person.occurs(text):
            return "missing"
        return "identify" if _CUES.identity_unknown.occurs(text) and _CUES.pictured.occurs(text) else "other"
    is_looked_after = _CUES.looked_after.occurs(text) and any(ways_to_reply(text))
    if _CUES.missing.occurs(text) or _CUES.last_seen.occurs(text) or is_looked_after:
        return "missing"
    is_sought = PROMISE.occurs(text) or (_CUES.appeal.occurs(text) and any(ways_to_reply(text)))
    return "wanted" if is_sought else "other"


def _kind_with_a_named_suspect(text: Text) -> str:
    if _CUES.real_name_unknown.occurs(text):
        return "identify"
    is_sought = _asks_the_public(text) or _CUES.wanted.occurs(text) or SOUGHT_NOW.occurs(text)
    return "wanted" if is_sought or (_CUES.suspect.occurs(text) and not _CUES.news.occurs(text)) else "other"


def _kind_with_an_unnamed_suspect(text: Text, has_offence: bool) -> str:
    is_a_crime = has_offence or _CUES.suspect.occurs(text)
    is_a_stranger = _CUES.pictured.occurs(text) or _CUES.tells_of_a_stranger.occurs(text)
    is_known = _CUES.identity_known.occurs(text)
    asks = _asks_the_public(text)
    if _CUES.name_withheld.occurs(text):
        return "wanted"
    if _CUES.identity_unknown.occurs(text) and (is_a_crime or _CUES.pictured.occurs(text)):
        return "identify"
    if _CUES.wanted.occurs(text) and (asks or is_known) and (is_a_crime or _CUES.a_person.occurs(text)):
        return "identify" if is_a_stranger and not is_known else "wanted"
    # Advice on crime in general asks for calls too, but tells of no one incident.
    is_one_case = (
        _CUES.appeal.occurs(text)
        or PROMISE.occurs(text)
        or (asks and is_a_stranger)
        or ((_CUES.suspect.occurs(text) or _CUES.an_incident.occurs(text)) and any(ways_to_reply(text)))
    )
    return "identify" if is_a_crime and is_one_case else "other"


def _live_kind(text: Text, is_named: bool, has_offence: bool) -> str:
    if not _is_about_a_suspect(text, has_offence):
        return _kind_without_a_crime(text, is_named)
    return _kind_with_a_named_suspect(text) if is_named else _kind_with_an_unnamed_suspect(text, has_offence)


def _closes_a_search(text: Text, is_named: bool, has_offence: bool, ways: set[str]) -> bool:
    """As against the news of an arrest or a rescue that nobody had been asked to help with."""
    is_a_crime = has_offence or _CUES.suspect.occurs(text)
    if _CUES.wanted.occurs(text) or (
        is_named and (is_a_crime or _CUES.missing.occurs(text) or "surrendered" in ways)
    ):
        return True
    concerns_a_person = is_named or is_a_crime or "withdrawn" in ways or _CUES.a_person.occurs(text)
    is_expected = ("surrendered" in ways and is_a_crime) or (
        "found" in ways and _CUES.missing.occurs(text) and _CUES.safe.occurs(text)
    )
    return is_expected or (concerns_a_person and _CUES.follows_up.occurs(text))


def kind_and_status(text: Text, is_named: bool, has_offence: bool) -> tuple[str, str, list[Span]]:
    """With the words that tell. `is_named`: whether the text names somebody other than a victim."""
    if _is_other_business(text, is_named, has_offence):
        return "other", "none", []
    if ended := endings(text):
        ways = {span.label for span in ended}
        if _closes_a_search(text, is_named, has_offence, ways):
            status = next((way for way in ("surrendered", "arrested") if way in ways), "none")
            return "closure", status, [span._replace(label="status") for span in ended]
        if not _CUES.identity_unknown.occurs(text):
            return "other", "none", []
    kind = _live_kind(text, is_named, has_offence)
    telling = {"wanted": _CUES.wanted, "identify": _CUES.identity_unknown, "missing": _CUES.missing}
    spans = [Span(*found.span(), "kind") for found in telling[kind].find(text)] if kind in telling else []
    return kind, "at_large" if kind in ("wanted", "identify") else "none", spans


def concerns_a_suspect(text: Text, facts: Facts) -> bool:
    if facts.kind == "closure":
        return facts.status != "none" or _is_about_a_suspect(text, bool(facts.offences))
    return facts.kind in ("wanted", "identify")
