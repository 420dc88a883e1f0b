import pytest

from appealcast.core.messages import InputError, catalogue
from appealcast.core.notice.facts import KINDS, LEVELS, OFFENCES, PROVINCES, STATUSES, Facts
from appealcast.core.notice.lexicon import any_of, pattern, regions, split, table
from appealcast.core.notice.reading import read


def quoted(text):
    return [(label, text[start:end]) for start, end, label in read(text).spans]


def test_spans_point_into_the_original_traditional_full_width_text():
    found = quoted("😀Ｂ級通緝令：藍秀娥，女，涉嫌貸款詐騙，２０２６年７月自廈門潛逃，短捲髮。獎勵１０萬元。")
    assert {
        ("level", "Ｂ級"), ("name", "藍秀娥"), ("offence", "貸款詐騙"), ("time", "２０２６年７月"),
        ("place", "廈門"), ("description", "捲髮"), ("reward", "１０萬元"),
    } <= set(found)  # fmt: skip


@pytest.mark.parametrize(
    ("offer", "reward"),
    [
        ("奖励两万五", 25_000), ("悬赏1万5", 15_000), ("奖金1.5万元", 15_000), ("悬赏2w", 20_000),
        ("奖励人民币叁萬元", 30_000), ("奖励1-5万元", 50_000), ("悬赏百万", 1_000_000), ("悬赏5000", 5_000),
        ("涉案80万元，奖励3千元", 3_000), ("悬赏通告，骗走20万元", None), ("悬赏数万元", None),
        ("悬赏通告，千万别靠近", None),
    ],
)  # fmt: skip
def test_a_reward_is_the_largest_sum_offered_and_never_a_sum_lost(offer, reward):
    assert read(f"嫌疑人张三涉嫌诈骗，在逃。{offer}。").facts.reward == reward


def test_every_prefecture_gives_its_province():
    assert tuple(sorted(table("places.zh.provinces"))) == tuple(sorted(PROVINCES))
    assert len(regions()) > 333 + len(PROVINCES)
    for name, province in regions().items():
        assert read(f"{name}警方通报").facts.provinces == (province,), name


@pytest.mark.parametrize(
    "text", ["重大连环案", "南京路", "身穿中山装", "今天水很深", "嫌疑人张朝阳，男", "@平安北京", "各位来宾"]
)
def test_a_place_name_that_is_not_one_gives_no_province(text):
    assert read(text).facts.provinces == ()


@pytest.mark.parametrize("slug", OFFENCES)
def test_every_listed_charge_is_read_as_its_own_category(slug):
    for language, notice in (("zh", "张三涉嫌{}，在逃"), ("en", "John Smith is wanted for {}.")):
        for charge in split(table("offences")[slug].get(language, "")):
            assert slug in read(notice.format(charge)).facts.offences, charge


def test_the_trie_matches_exactly_its_words_and_prefers_the_longest():
    trie = pattern(any_of(["ab", "abc", "b.", "中文"]))
    assert trie.findall("abc ab a bx b. 中文 中") == ["abc", "ab", "b.", "中文"]


def test_corrections_overrule_the_reading_and_the_status_follows_the_kind():
    facts = Facts(kind="closure", status="arrested", reward=5)
    changed = facts.corrected({"kind": "wanted", "offences": ["drugs", "tax"], "reward": None})
    assert changed == Facts(kind="wanted", status="at_large", offences=("tax", "drugs"))


@pytest.mark.parametrize(
    "wrong", [{"kind": "x"}, {"colour": 1}, {"reward": -1}, {"offences": "tax"}, {"has_time": 1}]
)
def test_an_impossible_correction_is_refused(wrong):
    with pytest.raises(InputError, match="not a possible value"):
        Facts().corrected(wrong)


def test_every_value_of_a_fact_has_a_name():
    values = {"kind": KINDS, "status": STATUSES, "level": LEVELS, "offence": OFFENCES, "province": PROVINCES}
    assert {f"notice.{fact}.{value}" for fact, each in values.items() for value in each} <= set(catalogue())
