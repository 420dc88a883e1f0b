"""Read a notice: its facts, and the words that each came from."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from appealcast.core.notice import details
from appealcast.core.notice.facts import OFFENCES, PROVINCES, Facts
from appealcast.core.notice.kind import kind_and_status
from appealcast.core.notice.lexicon import pattern
from appealcast.core.notice.names import Mention, mentions
from appealcast.core.notice.offences import offences
from appealcast.core.notice.places import places
from appealcast.core.notice.reward import Sum, rewards
from appealcast.core.notice.text import RECENT_TEXTS, Span, Text, positions

LABELS = ("level", "reward", "offence", "status", "kind", "name", "place", "time", "description", "behaviour")


@dataclass(frozen=True)
class Reading:
    facts: Facts
    spans: list[Span]  # in order, not overlapping, labelled from LABELS
    text: Text
    people: list[Mention]

    @cached_property
    def subjects(self) -> list[Mention]:
        return [person for person in self.people if not person.is_victim]

    def person_at(self, start: int, end: int) -> Mention | None:
        """Whose detail this is: the name just after it ("15-year-old Sam Vale"), or else the last before."""
        index = bisect_left(self.people, (end,))
        for following in self.people[index : index + 1]:
            if pattern(
                r"的?(?:<people.zh.roles>|<people.zh.suspects>|<people.zh.victims>)?| (?:[a-z]+,? )?"
            ).fullmatch(self.text.lower, end, following.start):
                return following
        reach = self.text.sentence(start, 70)[0]
        return self.people[index - 1] if index and self.people[index - 1].end >= reach else None


def without_overlaps(spans: list[Span]) -> list[Span]:
    """In order of position. Of two that overlap, the one earlier in the list stays."""
    kept, taken = [], set[int]()
    for span in spans:
        if taken.isdisjoint(range(span.start, span.end)):
            kept.append(span)
            taken.update(range(span.start, span.end))
    return sorted(kept)


@lru_cache(maxsize=RECENT_TEXTS)
def read(text: str) -> Reading:
    """The result is shared between callers, so change nothing in it."""
    notice = Text(text)
    people = mentions(notice)
    in_names = positions(people)
    located = places(notice, in_names)
    times = [span for span in details.dates(notice) if span.label == "time" and span.start not in in_names]
    charges = offences(notice)
    subjects = [person for person in people if not person.is_victim]
    kind, status, deciding = kind_and_status(notice, is_named=bool(subjects), has_offence=bool(charges))

    is_notice = kind != "other"
    charges = charges if kind not in ("other", "missing") else []
    levels = list(details.levels(notice)) if is_notice else []
    sums = rewards(notice) if is_notice else []
    traits = details.descriptions(notice) if is_notice else []
    acts = details.behaviours(notice) if is_notice else []
    reward = max((money.amount for money in sums), default=None)
    facts = Facts(
        kind=kind,
        status=status,
        level=levels[0].label if levels else "none",
        reward=int(reward) if reward and reward % 1 == 0 else reward,
        offences=tuple(slug for slug in OFFENCES if any(span.label == slug for span in charges)),
        provinces=tuple(name for name in PROVINCES if any(span.label == name for span in located)),
        has_place=bool(located),
        has_time=bool(times),
        has_description=bool(traits),
        has_behaviour=bool(acts),
    )
    found: dict[str, Sequence[Span | Sum | Mention]] = {
        "level": levels,
        "reward": sums,
        "offence": charges,
        "name": subjects if is_notice else [],
        "place": located,
    }
    spans = [Span(each.start, each.end, label) for label, group in found.items() for each in group]
    return Reading(facts, without_overlaps(spans + deciding + times + traits + acts), notice, people)
