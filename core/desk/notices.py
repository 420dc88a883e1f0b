"""A saved notice and what belongs to it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from datetime import datetime
from typing import Any

from appealcast.core.forecast.draft import Draft
from appealcast.core.forecast.result import Forecast, Step

STAGES = ("draft", "posted", "closed")


@dataclass(frozen=True)
class Version:
    number: int
    saved_at: datetime
    draft: Draft


@dataclass
class Copy:
    """One place where the notice is posted."""

    link: str
    is_own: bool
    removed_at: datetime | None = None


@dataclass(frozen=True)
class Count:
    """What an officer read off the platform, so many hours after posting."""

    hours: float
    reposts: int
    comments: int | None = None
    likes: int | None = None
    is_final: bool = False


@dataclass
class Notice:
    id: str
    owner: str | None  # None where nobody signs in
    latest: Version  # once posted, the one that was posted
    reference: str = ""  # the force's own number for it
    jurisdiction: str | None = None  # whose rules it is checked against; None for its language's usual
    # Why a finding is left as it is, by `signoff.finding_key`.
    overrides: dict[str, str] = field(default_factory=dict)
    posted_at: datetime | None = None
    forecast: Forecast | None = None  # as it stood when the notice was marked as posted
    simulated: bool = False  # posted in the demo workspace
    copies: list[Copy] = field(default_factory=list)
    counts: list[Count] = field(default_factory=list)  # by age
    post_id: str | None = None  # its row in the history, once it has one
    outcome: str | None = None
    closed_at: datetime | None = None
    due_at: datetime | None = None  # when every copy should be down
    erased_at: datetime | None = None

    @property
    def draft(self) -> Draft:
        return self.latest.draft

    @property
    def stage(self) -> str:
        return "closed" if self.closed_at else "posted" if self.posted_at else "draft"

    @property
    def title(self) -> str:
        words = " ".join((self.draft.text.strip() or self.draft.poster_text).split())
        return words if len(words) <= 60 else f"{words[:59]}…"

    @property
    def result(self) -> Count | None:
        """The final count, or else the latest."""
        return max(self.counts, key=lambda count: (count.is_final, count.hours), default=None)


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _to_json(record: Mapping[str, Any]) -> str:
    return json.dumps(record, ensure_ascii=False, default=datetime.isoformat)


def _with_times(record: dict[str, Any]) -> dict[str, Any]:
    return {
        name: datetime.fromisoformat(value) if name.endswith("_at") and value else value
        for name, value in record.items()
    }


def draft_to_json(draft: Draft) -> str:
    """A count typed on the Draft page is a what-if, and is not kept."""
    return _to_json({**asdict(draft), "sighting": None})


def draft_from_json(text: str) -> Draft:
    stored = _with_times(json.loads(text))
    return Draft(**{known.name: stored[known.name] for known in fields(Draft) if known.name in stored})


def record_to_json(notice: Notice) -> str:
    """All of a notice but its identity and its text, which have columns and a table of their own."""
    return _to_json(
        {name: value for name, value in asdict(notice).items() if name not in ("id", "owner", "latest")}
    )


def notice_from_json(notice_id: str, owner: str | None, latest: Version, text: str) -> Notice:
    record = _with_times(json.loads(text))
    record["copies"] = [Copy(**_with_times(copy)) for copy in record.get("copies", ())]
    record["counts"] = [Count(**count) for count in record.get("counts", ())]
    if forecast := record.get("forecast"):
        record["forecast"] = Forecast(**{**forecast, "steps": [Step(**step) for step in forecast["steps"]]})
    return Notice(notice_id, owner, latest, **record)
