"""What a notice contains that a rule may object to. This is the same in every jurisdiction."""

from datetime import date

from appealcast.core.notice.ages import minors
from appealcast.core.notice.contact import ways_to_reply
from appealcast.core.notice.facts import LIVE_KINDS, Facts
from appealcast.core.notice.guilt import guilt
from appealcast.core.notice.history import previous_convictions
from appealcast.core.notice.id_numbers import id_numbers
from appealcast.core.notice.kind import concerns_a_suspect
from appealcast.core.notice.reading import Reading
from appealcast.core.notice.reward import promises
from appealcast.core.notice.text import Span
from appealcast.core.notice.victims import identified_victims

FINDINGS = (
    "minor", "victim_identified", "id_number", "guilt", "previous_convictions", "no_contact", "vague_reward",
)  # fmt: skip


def detect(reading: Reading, facts: Facts, posted_on: date) -> dict[str, list[Span]]:
    """The words behind each finding; an absence has none. `facts` include the officer's corrections."""
    if facts.kind == "other":
        return {}
    text = reading.text
    found = {"id_number": [Span(number.start, number.end, "id") for number in id_numbers(text)]}
    if concerns_a_suspect(text, facts):
        found["victim_identified"] = list(identified_victims(reading))
        found["guilt"] = guilt(reading)
        found["previous_convictions"] = previous_convictions(text)
        is_named = any("某" not in person.name for person in reading.subjects)
        if is_named or facts.kind != "closure":
            found["minor"] = minors(reading, posted_on)
    if facts.kind in LIVE_KINDS and facts.reward is None:
        found["vague_reward"] = promises(text)
    found = {code: spans for code, spans in found.items() if spans}
    private = {span.start for span in found.get("victim_identified", [])}
    if facts.kind in LIVE_KINDS and all(way.start in private for way in ways_to_reply(text)):
        found["no_contact"] = []
    return {code: found[code] for code in FINDINGS if code in found}
