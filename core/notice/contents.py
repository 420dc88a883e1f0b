"""What a notice is expected to give, and which of it is there. A gap is a prompt, never a failure."""

from appealcast.core.notice.facts import LIVE_KINDS, Facts
from appealcast.core.notice.lexicon import Cue
from appealcast.core.notice.reading import Reading

_CUES = {
    "aliases": Cue(
        zh="曾用名|别名|化名|绰号|外号|又名|小名", en=r"aka|a\.k\.a|alias\w*|known as|goes by|nicknamed?"
    ),
    "sex": Cue(zh="[男女]", en="m[ae]n|wom[ae]n|(?:fe)?male|boy|girl|s?he|him|his|her"),
    "age": Cue(
        zh=r"岁|出生|生于|年生|年龄|\d{17}",
        en=r"aged?|years?[ -]old|born|dob|birth|[2-8]0s|teen\w*|\w+,? \(?\d\d?(?=[,)])",
    ),
    "ethnicity": Cue(
        zh="<people.zh.ethnic_groups>族|民族", en="(?:white|black) (?:fe)?male|<people.en.origins>"
    ),
    "origin": Cue(
        zh="籍贯|户籍|[原祖]籍|出生地|[省市县区镇乡村]人(?!民)|[,。][^\\W\\d]{2,6}(?<![疑系此等轻个的行害])[人籍][,。]",
        en="born in|originally from|native of",
    ),
    "residence": Cue(
        zh="住址|[现家暂居租]住|住[在所]|[,。]住", en="lives?|living|resid\\w+|address|links to"
    ),
    "occupation": Cue(
        zh="职业|无业|务[农工]|从事|[曾原]任|工作|个体|司机|经理|董事长|员工|会计|主任|[局处科行]长",
        en="works?|worked|occupation|employe[de]|unemployed",
    ),
    "id_number": Cue(zh=r"身[份分]证|身份号码|\d{6}[\d*]{11}", en="id number"),
    "accent": Cue(zh="口音|方言|普通话|粤语|[说讲操][^,。]{1,4}话", en="accent|speaks"),
    "habits": Cue(
        zh="习惯|嗜好|爱好|喜[欢好]|经常|[常爱][去在到出戴穿抽喝]|出没|左撇子|吸烟",
        en="frequents?|often|known to|habit\\w*|regularly",
    ),
    "warning": Cue(
        zh="(?:勿|不要|不得|别|避免)[^,。]{0,6}(?:靠近|接近|接触|抓捕|拦截|行动|惊动|硬来|上前|冲突)|注意[^,。]{0,4}安全|确保[^,。]{0,4}安全",
        en=r"(?:not|n't|never|don't) (?:to |be |attempt to |try to )?(?:approach|confront|apprehend)\w*",
    ),
}
_DANGER = Cue(
    zh="杀|命案|持[刀枪械]|枪支|武器|凶器|爆炸物|抢劫|绑架|强奸|故意伤害|危险(?![废驾作物])|越狱|袭警",
    en=r"murder\w*|homicide|armed|dangerous(?! driving)|violent|firearms?|guns?|knife|stabb\w+|shooting|rap(?:e|ist)|robbery|kidnap\w*|gbh|escaped",
)
CONTENTS = ("name", *_CUES, "description", "photo", "time", "place", "account")
# Of a stranger on camera, or a missing person, less can or need be said.
_ASKED_OF = {
    "wanted": CONTENTS,
    "identify": ("sex", "age", "description", "photo", "time", "place", "account", "warning"),
    "missing": ("name", "sex", "age", "description", "accent", "photo", "time", "place"),
}


def contents(
    reading: Reading, facts: Facts, has_photo: bool | None, expected: tuple[str, ...]
) -> dict[str, bool]:
    """For each thing expected of this kind of notice, whether it is given. An unknown photo is not asked for."""
    if facts.kind not in LIVE_KINDS:
        return {}
    given = {
        "name": bool(reading.subjects),
        "description": facts.has_description,
        "photo": bool(has_photo),
        "time": facts.has_time,
        "place": facts.has_place,
        "account": bool(facts.offences) or facts.has_behaviour,
    }
    asked = [name for name in expected if name in _ASKED_OF[facts.kind]]
    skipped = {"photo": has_photo is None, "warning": not _DANGER.occurs(reading.text)}
    return {
        name: given[name] if name in given else _CUES[name].occurs(reading.text)
        for name in asked
        if not skipped.get(name)
    }
