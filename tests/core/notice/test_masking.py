import pytest

from appealcast.core.notice.masking import model_text
from tests.core.notice.subjects import STUFFED, SWAPS


@pytest.mark.parametrize("versions", SWAPS + STUFFED, ids=range(len(SWAPS + STUFFED)))
def test_another_subject_or_more_repetition_gives_the_same_text(versions):
    assert len(set(versions)) > 2
    assert {model_text(text) for text in versions} == {model_text(versions[0])}


def test_only_the_person_is_replaced():
    text = "嫌疑人李秀英，女，回族，身份证号999999198001011234，涉嫌杀害王小明。见到她请拨110。"
    assert model_text(text) == "嫌疑人某某，某，某族，身份证号******，涉嫌杀害某乙。见到他请拨110。"


@pytest.mark.parametrize(
    "text",
    [
        "【#长江迎来洪峰#】今天上午，湖北多地降雨，请注意安全[话筒]@中国天气 🌧️",
        "The A64 near Malton is shut. A white van and a black car collided. #Traffic @HighwaysYORKS 🚧🚧",
        "French police have opened a new station in Lyon.",
    ],
)
def test_ordinary_posts_are_left_as_they_are(text):
    assert model_text(text) == text


def test_every_link_becomes_the_same_one():
    assert model_text("See https://t.co/AbC?x=1, or www.example.org/b.") == "See http://link, or http://link."


def test_a_new_keyword_counts_once():
    assert model_text("嫌疑人在逃。 紧急紧急紧急 #长沙# #长沙#") == "嫌疑人在逃。 紧急 #长沙#"
