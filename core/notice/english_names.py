"""Names in English text: runs of capitalised words that stand where a notice puts a person."""

import re
from collections.abc import Iterator
from functools import cache

from appealcast.core.notice.lexicon import pattern, words
from appealcast.core.notice.text import HAN, Text

_WORD = re.compile(rf"(?<![\w#])(?:[A-Z]\.(?= [A-Z])|[^\W\d_{HAN}]+(?:(?:-|'(?![sS]\b))[^\W\d_{HAN}]+)*)")
_AGE = r"(?:, ?| ?\(| - | )(?:aged? |now )\d\d?\b|(?:, ?| ?\(| - )\d\d?(?: ?(?:years?|yrs?|y/?o)\b|[,.)]|$|\n| (?:of|from|is|was|has|who|and|in|on|for|wanted|-) )"
_SURE_AFTER = (
    rf"{_AGE}|,? \(?(?:dob|d\.o\.b|date of birth|born|aka|a\.k\.a|also known|alias)\b|, an? \d\d?[- ]year"
)
_SOUGHT_AFTER = (
    r",? (?:who )?(?:is|was|has|had|remains|have|are)(?: (?:now|still|been|not|yet|since|currently|also))* "
    r"(?:wanted|missing|sought|arrested|charged|found|located|caught|captured|apprehended|detained|last seen"
    r"|reported missing|in custody|at large|on the run|accused|suspected|described|recalled|absconded|escaped"
    r"|handed|surrendered|murdered|killed|stabbed|shot|raped|assaulted|attacked|robbed|taken into|no longer)"
    r"| (?:went missing|absconded|escaped|fled|failed to|handed|turned (?:him|her|them)sel|surrendered|stole"
    r"|murdered|killed|robbed|stabbed|raped|attacked|assaulted|conned|defrauded|wanted)\b"
)
_SURE_BEFORE = (
    r"\b(?:name ?:|named|identified as|known as|aka|a\.k\.a\.?|alias|goes by|whereabouts of|years?[- ]old"
    r"|have you seen|<people.en.titles>\.?) [\"']?$"
)
_LIKELY_BEFORE = (
    r"\b(?:wanted|missing|arrested|captured|found|located|update|appeal|alert|week|wednesday)\W{1,5}$"
    r"|\b(?:<people.en.suspects>|<people.en.persons>|victim|cyclist|bicyclist|pedestrian|shopkeeper)[,:]? $"
    r"|\b(?:(?:looking|searching|search|hunt|hunting|warrants?|appeal|place|out|issued|concerned|concerns?) for"
    r"|find|finding|trace|locate|locating|seen?|spot|seek|seeking|know|where is|where's|meet|this is|catch"
    r"|(?:speak|talk|leading|leads|us) (?:to|with)|(?:arrest|capture|conviction|murder|rape|killing|death|location"
    r"|sightings?|shooting|stabbing|disappearance|kidnap|kidnapping) of|information (?:on|about)|arrested|charged"
    r"|murdering|killing|raping|stabbing|assaulting|attacking|robbing|shooting|murdered|killed|stabbed) $"
)
_VERB_AFTER = r",? (?:who|is|was|has|had|of|from|remains|may|might|[a-z]+ed)\b|'s\b"
_PLACE_BEFORE = r"\b(?:in|at|near|of|from|on|to|the|around|across|outside|and) $"
_ABOUT_A_CASE = (
    r"wanted|missing|warrant|suspect|arrest|fugitive|reward|whereabouts|custody|last seen|red notice"
)
_MONTHS = ("april", "may", "june", "august")


@cache
def _not_names() -> frozenset[str]:
    lists = ("common", "suspects", "titles", "ranks")
    return frozenset().union(*(words(f"people.en.{name}") for name in lists))


def capitalised_runs(text: Text) -> Iterator[tuple[int, int]]:
    """Stretches of capitalised words that are not everyday ones: names of people, places and bodies."""
    start = end = -1
    joints = r"[ ]|[ ][\"'(]|[\"')][ ]|(?:[ ]<people.en.particles>)+[ -]"
    for word in _WORD.finditer(text.cased):
        if not word[0][0].isupper() and not pattern("(?:al|el|d|de)[-'][A-Z]").match(word[0]):
            continue
        joins = (
            end >= 0 and word.start() - end < 12 and pattern(joints).fullmatch(text.cased, end, word.start())
        )
        lower = word[0].lower()
        # After a given name, "He", "An" and "Do" are surnames.
        is_surname = joins and word[0].istitle() and lower in ("he", "an", "do", "to", "man", "you", "child")
        if not is_surname and (lower in _not_names() or lower.split("-")[0] in ("year", "ex", "hit")):
            continue
        if not joins:
            if end >= 0:
                yield start, end
            start = word.start()
        end = word.end()
    if end >= 0:
        yield start, end


def find(text: Text) -> Iterator[tuple[int, str]]:
    """Each name that its surroundings give away, with where it starts."""
    is_case = pattern(_ABOUT_A_CASE).search(text.lower) is not None
    for start, end in capitalised_runs(text):
        if origin := pattern("<people.en.origins> (?=\\S+ \\S)").match(text.lower, start, end):
            start = origin.end()
        parts = text.lower[start:end].split()
        before, after = text.lower[max(0, start - 30) : start], text.lower[end : end + 60]
        is_full = 1 < len(parts) < 7
        is_body = parts[-1] in words("people.en.bodies") or pattern("<people.en.origins>").fullmatch(
            " ".join(parts)
        )
        is_placed = pattern(_PLACE_BEFORE).search(before)
        if pattern(r"\b<people.en.ranks>\.? $").search(before) or (
            not is_full and parts[0] in _MONTHS and is_placed
        ):
            continue
        is_led = pattern(_LIKELY_BEFORE).search(before)
        if not is_full and pattern("<places.en.known>$").match(parts[0]):
            found = False
        elif pattern(_SURE_AFTER).match(after):
            found = is_full or is_led or not (is_placed or is_body)
        elif is_body:
            found = False
        elif pattern(_SURE_BEFORE).search(before) or pattern(_SOUGHT_AFTER).match(after):
            found = is_led or not is_placed
        elif is_led:
            found = (is_full and (is_case or not before.endswith(("see ", "know ", "to ", "with ")))) or (
                is_case
                and not is_full
                and pattern(r"(?:find|trace|locate|seen|see|for|where is) $").search(before)
            )
        else:
            found = is_case and is_full and not is_placed and pattern(_VERB_AFTER).match(after)
        if found:
            yield start, text.cased[start:end]
    for name in pattern(rf"(?<![{HAN}])[{HAN}]{{2,4}}(?=, \d\d?,| is wanted)").finditer(text.cased):
        yield name.start(), name[0]
