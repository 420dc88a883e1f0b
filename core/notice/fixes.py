"""Fixes safe enough for one click: each hides something or softens a word, and none adds a fact."""

from appealcast.core.notice.chinese_spelling import surname_length
from appealcast.core.notice.text import Span, fold, has_chinese


def replacement(finding: str, span: Span, text: str) -> str | None:
    """What to write in place of a finding's words, or None where it takes a person to reword them."""
    words = text[span.start : span.end]
    if span.label == "id":
        digits = fold(words).replace(" ", "").replace("-", "")
        return digits[:6] + "*" * 12
    if finding == "victim_identified":
        if span.label == "name" and has_chinese(words):
            return words[: surname_length(fold(words))] + "某" if surname_length(fold(words)) else "某某"
        if span.label == "name":
            return "被害人" if has_chinese(text) else "the victim"
        return "***" if span.label == "phone" or has_chinese(text) else "[address withheld]"
    if finding == "guilt" and span.label == "label":
        if has_chinese(words):
            return "犯罪嫌疑人"
        plain = "suspects" if words.lower().endswith(("s", "men")) else "suspect"
        return plain.upper() if words.isupper() else plain.capitalize() if words[0].isupper() else plain
    return None


def with_sentence(text: str, sentence: str) -> str:
    """Added at the end, after a full stop if the text lacks one."""
    text = text.rstrip()
    if has_chinese(sentence):
        return text + ("。" if text[-1:].isalnum() else "") + sentence
    ends_in_tag = text.rpartition(" ")[2].startswith(("#", "@", "http"))
    return f"{text}{'.' if text[-1:].isalnum() and not ends_in_tag else ''} {sentence}".lstrip()
