from dataclasses import replace
from datetime import UTC, datetime, timedelta
from math import log2
from types import SimpleNamespace

import numpy as np
import pytest

from appealcast.core.forecast.advice.differences import changed_words
from appealcast.core.forecast.advice.edits import EDITS, open_edits, suggest
from appealcast.core.forecast.advice.gaps import VERDICTS, gaps, has_evidence
from appealcast.core.forecast.advice.timing import timing
from appealcast.core.forecast.draft import Draft, Sighting
from appealcast.core.forecast.result import Forecast
from appealcast.core.messages import catalogue
from appealcast.core.notice.reading import read

NOW = datetime(2026, 3, 4, 6, 30, tzinfo=UTC)  # Wednesday, 14:30 in Beijing
DRAFT = Draft("犯罪嫌疑人张三涉嫌合同诈骗，在长沙市潜逃。奖励5万元，电话110", NOW, usual_reposts=6)


def known_forecaster(effect, noise=0.01, supported=("hour", "images"), trained=True):
    """Its forecasts lie `effect(draft)` from the usual, and its two refits disagree by a share of that."""

    def forecast(draft):
        count = [2 ** (3 + effect(draft)) - 1]
        return Forecast([24.0], count, count, count, count, None, [])

    model = SimpleNamespace(supported=frozenset(supported), card=SimpleNamespace(own_share=0.5))
    return SimpleNamespace(
        drafts=lambda drafts: [forecast(draft) for draft in drafts],
        refits=lambda drafts: np.array([[effect(d) * (1 - noise), effect(d) * (1 + noise)] for d in drafts]),
        starter=model,
        model=model,
        own=model if trained else None,
        time_zone="UTC",
    )


@pytest.mark.parametrize(
    ("effect", "noise", "verdict"),
    [(1, 0.1, "higher"), (-1, 0.1, "lower"), (1, 0.5, "unclear"), (0.02, 0, "unclear")],
)
def test_a_gap_counts_only_beyond_twice_the_spread_of_the_refits(effect, noise, verdict):
    forecaster = known_forecaster(lambda draft: effect * draft.images, noise)
    same, gap = gaps(forecaster, [DRAFT, replace(DRAFT, images=1)])
    assert (same.effect, same.noise, same.verdict) == (0, 0, "unclear")
    assert (gap.effect, gap.noise) == pytest.approx((effect, 2 * abs(effect) * noise * 2**0.5))
    assert gap.verdict == verdict


@pytest.mark.parametrize(
    ("own_share", "known"), [(0.1, ["images"]), (0.5, ["images", "hour"]), (0.95, ["hour"])]
)
def test_an_outweighed_model_is_no_evidence(own_share, known):
    forecaster = SimpleNamespace(
        starter=SimpleNamespace(supported={"images"}),
        own=SimpleNamespace(supported={"hour"}, card=SimpleNamespace(own_share=own_share)),
    )
    assert [name for name in ("images", "hour", "has_video") if has_evidence(forecaster, name)] == known


def test_each_edit_is_scored_by_the_forecast_of_the_edited_draft(trained_forecaster):
    suggestions = suggest(trained_forecaster, replace(DRAFT, sighting=Sighting(1, 500)))
    assert {each.edit.name for each in suggestions} == set(EDITS)
    scored = [each for each in suggestions if each.gap]
    assert any(each.gap.noise > 0 for each in scored)
    for each in scored:
        before, after = trained_forecaster.drafts([DRAFT, replace(DRAFT, **each.edit.changes)])
        assert each.gap.effect == pytest.approx(log2((1 + after.at()[1]) / (1 + before.at()[1])), abs=1e-5)


def test_advice_needs_no_account_but_a_comparison_does(trained_forecaster):
    unplaced = replace(DRAFT, usual_reposts=None)
    assert any(each.gap for each in suggest(trained_forecaster, unplaced))
    assert gaps(trained_forecaster, [unplaced, unplaced]) is None


def test_an_edit_without_examples_gets_no_score():
    suggestions = suggest(known_forecaster(lambda draft: draft.images + draft.has_video), DRAFT)
    assert [each.edit.name for each in suggestions if each.gap] == ["photo"] == [suggestions[0].edit.name]


def test_edits_add_no_fact_and_are_not_offered_twice():
    draft = replace(DRAFT, poster_text="张三，男，身高1.75米，方脸，涉嫌合同诈骗")
    for name in EDITS:
        draft = replace(draft, **next(edit for edit in open_edits(draft) if edit.name == name).changes)
    assert draft.text == f"{DRAFT.text} #长沙#请转发扩散。身高1.75米，方脸。"
    assert list(open_edits(draft)) == []
    assert replace(read(draft.text).facts, has_description=False) == read(DRAFT.text).facts


def test_an_english_hashtag_is_open_ended_and_warns_of_the_limit():
    text = "Tom Hale is wanted for theft in Milton Keynes. Call 101. ".ljust(275, "x")
    suggestions = suggest(known_forecaster(lambda _: 0), Draft(text, NOW, platform="x"))
    (tag,) = (each for each in suggestions if each.edit.name == "place_hashtag")
    assert (tag.edit.added, tag.overflows) == ("#MiltonKeynes", True)


def test_a_closure_is_never_boosted():
    assert list(open_edits(replace(DRAFT, text="在逃人员张三已在长沙落网。"))) == []


def evenings(draft):
    return float(draft.posted_at.hour == 21)


def test_the_week_has_every_weekday_and_period_ahead_in_beijing_time():
    week = timing(known_forecaster(evenings), DRAFT, NOW)
    assert len({(slot.at.weekday(), slot.period) for slot in week.slots}) == 42
    assert all(NOW <= slot.at <= NOW + timedelta(weeks=1) for slot in week.slots)
    assert week.worth_waiting_for.at == NOW + timedelta(hours=6.5)


def test_now_stands_unless_a_time_within_a_day_is_clearly_better():
    for forecaster in (
        known_forecaster(evenings, noise=1),
        known_forecaster(lambda draft: float(draft.posted_at.weekday() == 5)),
        known_forecaster(evenings, supported=()),
        known_forecaster(evenings, trained=False),
        known_forecaster(lambda draft: 0.2 * evenings(draft)),
        known_forecaster(lambda draft: float(draft.posted_at.hour == 3)),
    ):
        assert timing(forecaster, DRAFT, NOW).worth_waiting_for is None


@pytest.mark.parametrize(
    "urgent",
    [
        {"text": "寻人：王小明，男，8岁，走失。"},
        {"text": "张三涉嫌故意杀人，在逃。"},
        {"text": "紧急协查：张三涉嫌盗窃。"},
        {"text": "Tom Hale is wanted for theft and may be armed."},
        {"poster_text": "公安部A级通缉令"},
        {"corrections": {"kind": "missing"}},
    ],
)
def test_an_urgent_notice_is_never_told_to_wait(urgent):
    week = timing(known_forecaster(evenings), replace(DRAFT, **urgent), NOW)
    assert any(slot.gap.verdict == "higher" for slot in week.slots)
    assert week.worth_waiting_for is None


def test_differences_are_whole_words_in_english_and_characters_in_chinese():
    assert list(changed_words("Call 101 在逃", "Call 999 仍在逃")) == [
        ("same", "Call "),
        ("removed", "101"),
        ("added", "999"),
        ("same", " "),
        ("added", "仍"),
        ("same", "在逃"),
    ]


def test_every_edit_and_verdict_has_its_words():
    keys = {f"advice.{topic}.{edit}" for topic in ("edit", "evidence") for edit in EDITS}
    keys |= {f"advice.{topic}{verdict}" for topic in ("", "compare.") for verdict in VERDICTS}
    assert keys <= set(catalogue())
