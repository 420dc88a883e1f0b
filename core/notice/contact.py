"""Phone numbers, and the other ways that a notice gives readers to reply."""

from collections.abc import Iterator

from appealcast.core.notice.lexicon import Cue, pattern
from appealcast.core.notice.text import URL, Span, Text, fold

_PHONE = (
    r"(?<![\d*$£¥])(?<!\d[.,/])(?:\+?\(?\d(?:[ ().-]{0,2}\d){6,13}(?![\d*])|\d{3}-?\d{3}-?[a-z]{4}\b|\d{3}-tips\b"
    r"|(?:1-)?8\d\d-[a-z]{3,5}-?[a-z]{2,4}\b|(?P<short>110|101|999|993|911|112|000|122|96110|123\d\d|\d{5,6}(?= |\.|$))(?!\d|[.,]\d))"
)
_NOT_A_NUMBER_TO_CALL = Cue(
    zh=r"(?:编号|警号|案号|文号|字第?|单号|账号|卡号|证号码?|车牌号?|邮编|体重|悬赏|奖励|人民币|[国省]道|[路街])[约为是: (\[]*[a-z]{0,3}$",
    en=r"(?:ref(?:erence)?|log|case|incident|crime|badge|collar|quot(?:e|ing)|report(?= ?#| n)|cad|urn|warrant|plate|highway|hwy|route|us|room)"
    r"(?<!call us)(?<!text us)(?<!contact us)(?:\.| number| no\.?| ref)?[ :#-]*[a-z]{0,3}[/-]?$",
)
_MEASURES = r" ?(?:[元万斤米号室人名岁多余]|公[斤里分]|厘米|国道|lbs?\b|pounds|kg|cm|dollars|years|[a-z]+ (?:street|st|road|rd|avenue|ave)\b)"
_DATE = r"(?:19|20)\d\d[.-]\d\d?[.-]\d\d?|\d\d?[.-]\d\d?[.-](?:19|20)\d\d|(?:19|20)\d\d ?- ?(?:19|20)\d\d"
_SAYS_TO_TEXT = Cue(zh="短信|拨|电话", en="text|call|dial")
_WRITES = Cue(
    zh=r"(?<![勿要])私信|私聊|私我|后台留言|(?:微信|qq)号?[: ]*[a-z\d]{5}|扫[^,。]{0,6}码[^。]{0,8}(?:举报|线索)|[\w.]@[\w-]+\.[a-z]",
    en=r"(?<!not )(?<!n't )(?:dm|dms|pm us|(?:direct|private) messages?|message (?:us|our|this)|inbox us|send us a (?:message|pm)|live ?chat)"
    r"|[a-z\d._+-]{1,64}@[\w-]+\.[a-z]+",
)
_FOR_TIPS = Cue(
    zh="举报|线索|提交|反映|报料",
    en=r"tips?|report|submit|contact|tell us|let us know|anonymous\w*|get in touch|(?:with|have|any|got|send|give) (?:information|info)|sightings?",
)
_WEBSITE = r"(?<![\w@.-])[a-z][\w-]{1,40}(?:\.[a-z]{2,20})?\.(?:com|org|gov|net|uk|cn)\b"


def phone_numbers(text: Text) -> Iterator[Span]:
    for found in pattern(_PHONE).finditer(text.lower):
        before = text.before(found.start(), 30)
        if _NOT_A_NUMBER_TO_CALL.within(before) or pattern(_MEASURES).match(text.lower, found.end()):
            continue
        is_shortcode = len(found["short"] or "") > 3
        if not pattern(_DATE).match(found[0]) and (not is_shortcode or _SAYS_TO_TEXT.within(before)):
            yield Span(*found.span(), "phone")


def ways_to_reply(text: Text) -> Iterator[Span]:
    yield from phone_numbers(text)
    yield from (Span(*found.span(), "message") for found in _WRITES.find(text))
    for link in (*URL.finditer(fold(text.original)), *pattern(_WEBSITE).finditer(text.lower)):
        said = text.before(link.start(), 80) + text.after(link.end(), 30)
        if not said.strip():  # on a line of its own, under its explanation
            said = text.before(max(0, link.start() - 1), 80) if ":" in text.lower[: link.start()][-3:] else ""
        if _FOR_TIPS.within(said):
            yield Span(*link.span(), "link")
