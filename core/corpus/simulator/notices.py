"""The simulated notices: their words, their times and how much each appeals."""

import random
from datetime import UTC, datetime
from typing import Any

import numpy as np
import polars as pl

from appealcast.core.corpus.simulator.network import Network, ingredients, place_name

START = datetime(2024, 12, 31, 16, tzinfo=UTC)  # midnight in China; hours are counted from here
DAYS = 365
# How busy each hour of the day is.
RHYTHM = np.array([5, 2, 1, 1, 1, 1, 3, 6, 9, 11, 12, 11, 11, 10, 10, 11, 11, 10, 10, 11, 13, 14, 13, 9.0])
# The optional parts of a notice: the chance of each, and what it adds to the log of the reposts.
PARTS = {
    "hashtag": (0.4, 0.2),
    "class_a": (0.06, 0.9),
    "description": (0.6, 0.3),
    "fled": (0.25, 0.1),
    "reward": (0.3, 0.5),
    "contact": (0.85, 0.05),
    "share": (0.35, 0.15),
}
ORDER = ("hashtag", "class_a", "heading", "case", "description", "fled", "reward", "contact", "share")
OFFENCE_EFFECTS = (-0.2, -0.1, 0.2, 0.1, 0.7, 0.0, -0.3, 0.0, -0.3)  # in the order of simulator.toml
CLOSED_SHARE = 0.15  # of posts that close the case opened by the post before


def moment(hours: pl.Expr) -> pl.Expr:
    return pl.lit(START) + pl.duration(seconds=(hours * 3600).ceil().cast(pl.Int64))


def _case(
    chance: random.Random, author: dict[str, Any], provinces: int
) -> tuple[dict[str, Any], dict[str, Any]]:
    """A notice, and the one that would close its case."""
    english = author["english"]
    words = ingredients()["en" if english else "zh"]
    parts = {part for part, (share, _) in PARTS.items() if chance.random() < share}
    offence = chance.randrange(len(OFFENCE_EFFECTS))
    other = (author["province"] + chance.randrange(1, provinces)) % provinces
    facts = {
        "name": chance.choice(words["name"]),
        "sex": chance.choice(words["sex"]),
        "age": chance.randint(19, 62),
        "height": chance.randint(155, 188),
        "month": chance.randint(1, 12),
        "day": chance.randint(1, 28),
        "offence": words["offence"][offence],
        "place": place_name(chance.randrange(400), english),
        "province": ingredients()["provinces"][author["province"]][english],
        "other": ingredients()["provinces"][other][english],
        "reward": chance.choice((2000, 5000, 10_000, 50_000, 200_000)),
    }
    shown = parts | {"case"} | (set() if "class_a" in parts else {"heading"})
    opening = {
        "text": "".join(chance.choice(words[part]) for part in ORDER if part in shown)
        .format(**facts)
        .strip(),
        "effect": OFFENCE_EFFECTS[offence] + sum(PARTS[part][1] for part in ORDER if part in parts),
        "named_province": other if "fled" in parts else author["province"],
    }
    closing = {"text": chance.choice(words["closed"]).format(**facts), "effect": OFFENCE_EFFECTS[offence]}
    return opening, opening | closing


def write_notices(rng: np.random.Generator, network: Network, count: int) -> pl.DataFrame:
    """Posts in time order, with `author`, `hour`, `named_province`, `appeal` and `pace`."""
    chance = random.Random(int(rng.integers(2**32)))
    authors = network.institutions.to_dicts()
    weights = network.institutions["posts"].to_numpy()
    rows: list[dict[str, Any]] = []
    for case, author in enumerate(rng.choice(len(authors), count, p=weights / weights.sum()).tolist()):
        opening, closing = _case(chance, authors[author], network.provinces)
        shared = {
            "author": author,
            "case_id": f"c{case}",
            "platform": "x" if authors[author]["english"] else "weibo",
        }
        day = chance.randrange(DAYS - 10)
        rows.append(opening | shared | {"day": day})
        if chance.random() < CLOSED_SHARE:
            rows.append(closing | shared | {"day": day + chance.randint(1, 9)})
    notices = pl.DataFrame(rows[:count])

    clock = rng.choice(24, count, p=RHYTHM / RHYTHM.sum())
    images = rng.choice([0, 1, 2, 4], count, p=[0.25, 0.5, 0.15, 0.1])
    has_video = rng.random(count) < 0.12
    size = network.institutions["followers"].to_numpy()[notices["author"]]
    sensation = (rng.random(count) < 0.01) * rng.uniform(1, 2, count)
    log_appeal = (
        notices["effect"].to_numpy()
        + 0.35 * np.log(size)
        + 0.4 * (images > 0)
        + 0.35 * has_video
        + 0.25 * np.log(RHYTHM[clock])
        + rng.normal(0, 0.5, count)
        + sensation
    )
    return notices.with_columns(
        hour=notices["day"].to_numpy() * 24 + clock + rng.integers(60, size=count) / 60,
        images=images,
        has_video=has_video,
        appeal=np.exp(log_appeal),
        pace=rng.lognormal(0, 0.5, count),
    ).sort("hour", maintain_order=True)
