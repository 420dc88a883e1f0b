from datetime import date

import pytest

from appealcast.core.messages import InputError
from appealcast.core.notice.checks import check
from appealcast.core.notice.reading import read
from appealcast.core.notice.rules import rulebook
from appealcast.core.notice.templates import OUTCOMES, TEMPLATES, fields, fill, required

TYPED = {
    "force": ("长沙市公安局", "Kent Police"), "name": ("贺远舟", "Tom Hale"), "sex": ("男", "male"),
    "age": ("41", "41"), "offence": ("盗窃", "theft"), "time": ("3月12日", "12 March"),
    "place": ("岳麓区", "Dover"), "description": ("身高175厘米", "slim build"), "reward": ("5万元", "£5,000"),
    "contact": ("0731-00001234", "101"), "reference": ("长公缉7号", "KP7"), "issued": ("3月1日", "1 March"),
    "outcome": ("arrested", "arrested"),
}  # fmt: skip
LANGUAGES = ("zh", "en")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("template", TEMPLATES)
def test_a_filled_template_holds_what_was_typed_and_passes_its_own_checks(template, language):
    typed = {name: words[LANGUAGES.index(language)] for name, words in TYPED.items()}
    text = fill(template, language, typed)
    assert all(typed[name] in text for name in fields(template, language) if name != "outcome")
    report = check(text, rulebook("CN"), date(2027, 1, 4))
    assert (report.facts.kind, report.findings) == (template.replace("reward", "wanted"), [])

    bare = fill(template, language, {name: typed[name] for name in required(template)})
    facts = read(bare).facts
    assert facts.kind == report.facts.kind
    assert not (facts.has_time or facts.has_place or facts.has_description or "{" in bare)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("outcome", OUTCOMES)
def test_a_closure_says_how_it_ended_and_names_nobody(outcome, language):
    text = fill("closure", language, {"outcome": outcome, "name": "Tom Hale"})
    facts = read(text).facts
    assert (facts.kind, facts.status) == ("closure", outcome if outcome in OUTCOMES[:2] else "none")
    assert "Hale" not in text


def test_typed_braces_stay_text_and_a_blank_required_field_is_refused():
    assert "{force}" in fill("wanted", "en", {"name": "{force}", "force": "Kent Police"})
    with pytest.raises(InputError):
        fill("reward", "en", {"name": "Tom Hale", "reward": " "})
