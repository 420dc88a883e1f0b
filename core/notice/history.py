"""What a notice says of the subject's earlier convictions."""

from appealcast.core.notice.lexicon import Cue, pattern
from appealcast.core.notice.text import Span, Text

_SENTENCED = "获刑|判刑|判处|被判|入狱|服刑|坐过?[^,。]{0,3}牢|劳教|劳改|定罪|判过|刑事处罚|打击处理|蹲过"
_RECORD = Cue(
    zh=rf"(?:曾经?|以前|此前|早年|之前|过去|先后|[两二三四多数\d]次)(?:(?!涉嫌|脱逃|在逃)[^。;!,]){{0,30}}(?:,[^。;,]{{0,12}})??(?:{_SENTENCED})"
    rf"|(?:19|20)\d\d年(?:\d+月)?,?[^。;,]{{0,4}}因(?!涉嫌)[^。;,]{{1,20}}(?:{_SENTENCED})"
    r"|(?:因[^。;,]{1,16})?(?:坐过[^,。]{0,4}牢|判过[^,。]{0,4}刑|蹲过[^,。]{0,4}[狱牢]|服过刑|进过监狱|吃过牢饭)"
    r"|(?:有[^,。;有]{0,14})?(?:前科|案底|犯罪记录|刑事记录|定罪记录)|累犯|惯犯|刑满释放|刑释|出狱|[二三]进宫",
    en=r"(?:(?:previous|prior|past|earlier|multiple|several|numerous|string of|\d+|two|three|four) (?:[\w-]+ ){0,3}?"
    r"(?:convictions?|prison (?:terms?|sentences?|time))|(?:has|have|with) (?:an? )?(?:[\w-]+ ){0,2}?convictions?"
    r"|criminal (?:record|history|past)|rap sheet|priors|(?:previously|once|formerly|twice) (?:been )?"
    r"(?:convicted|jailed|imprisoned|served|sentenced)|(?:served|did|done|spent) (?:[\w-]+ ){0,3}?"
    r"(?:time|in (?:prison|jail)|behind bars|(?:years?|months?|sentence)(?= for))|been (?:in|to) (?:prison|jail)"
    r"|(?:jailed|convicted|imprisoned) (?:[\w-]+ ){0,4}?(?:before|in (?:19|20)\d\d))(?:(?!wanted|sought|is now)[^.;\n]){0,70}"
    r"|(?:convicted|registered) (?:felon|sex offender|\w+(?:er|ar|ist|ief|ile))|(?:repeat|habitual|prolific) offender"
    r"|ex-con(?:vict)?|career criminal|felon",
)
_DENIED = Cue(
    zh=r"(?:无|没|未|不是|并非|不属于|否认)[^,]{0,8}$",
    en=r"(?:no|not|never|without|\w+n't)(?: [\w']+){0,3} $",
)
# The sentence that the subject has run from belongs to this case.
_UNFINISHED = Cue(
    zh="脱逃|越狱|正在服刑|收监|监外执行|服刑期间",
    en=r"escap\w+|abscond\w+|recall\w*|(?:is|was|while) serving|in (?:his|her|them|their) absence|absentia"
    r"|walked (?:away|off)|before sentencing",
)
_PLAINLY_EARLIER = Cue(
    zh="前科|案底|记录|累犯|惯犯|刑满|刑释|进宫|曾",
    en=r"previous\w*|prior\w*|past|earlier|record|history|convictions|repeat|habitual|career",
)


def previous_convictions(text: Text) -> list[Span]:
    found = [
        record
        for record in _RECORD.find(text)
        if not _DENIED.within(text.before(record.start(), 30))
        and not _DENIED.within(record[0][:3])
        and not pattern(r"(?:has|have|with) (?:no|never|not)\b").match(record[0])
    ]
    if found and _UNFINISHED.occurs(text):
        found = [record for record in found if _PLAINLY_EARLIER.within(record[0])]
    return [Span(*record.span(), "previous_convictions") for record in found]
