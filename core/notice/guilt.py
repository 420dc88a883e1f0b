"""Words that treat an unconvicted subject as guilty."""

from collections.abc import Iterator

from appealcast.core.notice.history import previous_convictions
from appealcast.core.notice.lexicon import Cue
from appealcast.core.notice.reading import Reading
from appealcast.core.notice.text import Span, Text

_CRIMINAL = Cue(
    zh=r"凶手|真凶|凶犯|凶徒|元凶|(?:杀人|抢劫|强奸|诈骗|盗窃|纵火|贩毒|贪污|走私|绑架|投毒)犯(?!罪)|(?<![犯认])罪犯(?!罪)|犯罪分子|骗子|小偷|窃贼|盗贼|[偷毛蟊飞][车]?贼|惯偷|扒手|毒贩|毒枭|人贩子|[劫绑悍]匪|歹徒|暴徒|恶魔|狂魔|色狼|色魔|贪官|恶霸|黑老大",
    en=r"(?:killer|murderer|rapist|burglar|robber|fraudster|scammer|swindler|shoplifter|arsonist|p(?:a)?edophile|predator|thug|crook|mugger|kidnapper|abuser|attacker|trafficker|smuggler|vandal|stalker|poacher|pervert|pickpocket|culprit|perpetrator)s?"
    r"|thie(?:f|ves)|con[ -]?(?:m[ae]n|wom[ae]n|artists?)|(?:drug|heroin|cocaine) dealers?|criminals?(?= (?:is|are|was|has|who|off|behind)\b| ?[,.!?:]|$)",
)
_HEDGE = Cue(
    zh=r"涉嫌|嫌疑|嫌犯|疑犯|疑似|怀疑|疑[为是因]|被控|指控|被指|据称|可能|涉及|有关|牵涉|因[^,。]{1,20}被",
    en=r"suspect\w*|suspicion|alleg\w+|accus\w+|charge[sd]?|indicted|(?:wanted|sought|arrested|warrants?)(?: \w+){0,3} (?:for|over|on)|in (?:connection with|relation to)"
    r"|believed?|thought to|reported(?:ly)?|may have|might have|possibl[ey]|said to|(?:speak|talk) (?:to|with)|question\w*",
)
_SOFTENED = Cue(
    zh=r"(?:疑似|涉嫌|疑为|疑是|不是|并非|谨防|警惕|当心|小心|防范|[给让被]|打击|严惩|一切|任何|称其为|称作)[^,]{0,3}$",
    en=r"(?:suspected|alleged|accused|possible|not|beware of|convicted)(?: [\w-]+){0,2} $",
)
_CONVICTED = Cue(
    zh=r"服刑(?!完毕|期满)|越狱|监狱[^。]{0,20}(?:脱逃|逃)|[已被][^,。]{0,8}(?:判处|判刑|定罪)|获刑|收监|判决生效|假释|社区矫正",
    en=r"convicted|found guilty|pleaded guilty|pled guilty|sentenced|jailed|serving|recall\w*|escaped (?:prisoner|inmate|convict)|hmp|parole",
)
_PICTURED = Cue(
    zh=r"监控|视频|图中|照片|截图|画面|下图|如图|这[个名位俩两]|就是[他她]",
    en=r"cctv|surveillance|footage|camera|picture[ds]?|photos?|images?|video|this(?! morning| week| year| month| afternoon| evening)|these|recogni[sz]e",
)
_THE_SUBJECT = Cue(
    zh=r"该[男女]子?|此人|[他她]们?(?<!其他)(?!人)|(?<![尤极与])其(?![他中余间实])|[图频片面]中的?[^,。]{0,4}[男女]子|这[个名位][^,。]{0,4}[人子]",
    en=r"he|she|(?:this|these|the) (?:two )?(?:man|woman|men|women|guy|male|female|person|pair|people)(?: pictured)?",
)
_DID_IT = Cue(
    zh=r"杀害|杀死|杀了|杀人|[捅刺砍打撞烧毒][死伤]|殴打|强奸|猥亵|性侵|绑架|拐[卖走]|抢[劫走了夺]|[盗偷][窃走取了]|偷(?=[手电钱车东])|诈骗|骗[取走了]|侵[吞占]|贪污|挪用|受贿|收受|贩[卖毒]|制毒|走私|[放纵]火|敲诈|勒索|卷走"
    r"|开设赌场|非法(?:吸收|拘禁|集资|经营|采矿|倾倒)|虚开|伪造|盗[掘伐猎]|砸[毁坏]|犯下|行凶",
    en=r"stole|murdered|killed|stabbed|shot|raped|robbed|assaulted|attacked|punched|beat|burgled|burglarized|defrauded|conned|cheated|scammed|swindled|embezzled|kidnapped|abducted|abused|molested|strangled|mugged"
    r"|broke into|set fire|torched|vandali[sz]ed|smuggled|laundered|trafficked|shoplifted|snatched|committed|carried out|(?:sold|dealt|supplied) (?:\w+ )?(?:drugs|heroin|cocaine)"
    r"|is (?:guilty|responsible)|(?:after|caught|seen) (?:on \w+ )?(?:steal|robb|murder|kill|stabb|attack|assault|rap)ing",
)
_NOT_THEIR_DEED = Cue(
    zh=r"(?:[被遭未没]|谨防|以免|如|若)[^,]{0,14}$",
    en=r"(?:was|were|been|being|is|got|not|never|if)(?: \w+ly)? $",
)
_NAMES_A_CASE = Cue(zh=r"^[^,]{0,4}(?:案|罪|团伙|在逃|逃犯)", en=r"^ (?:by|goods|property)")


def _labels(text: Text) -> Iterator[Span]:
    for found in _CRIMINAL.find(text):
        if not _SOFTENED.within(text.before(found.start(), 30)):
            yield Span(*found.span(), "label")


def _statements(reading: Reading) -> Iterator[Span]:
    text = reading.text
    subjects = {person.start for person in reading.subjects} | {
        found.start() for found in _THE_SUBJECT.find(text)
    }
    for deed in _DID_IT.find(text):
        start, end = text.sentence(deed.start(), 150)
        is_theirs = not subjects.isdisjoint(range(start, deed.start())) or (
            # 杀害王某的张三: the deed comes first.
            "的" in text.lower[deed.end() : deed.end() + 14]
            and any(
                text.lower[at - 1] == "的" for at in subjects.intersection(range(deed.end(), deed.end() + 15))
            )
        )
        is_told_plainly = not (
            _NOT_THEIR_DEED.within(text.before(deed.start(), 20))
            or _NAMES_A_CASE.within(text.after(deed.end(), 10))
        )
        if is_theirs and is_told_plainly and not _HEDGE.within(text.lower[start:end]):
            yield Span(*deed.span(), "statement")


def guilt(reading: Reading) -> list[Span]:
    """Labelled `label` where the subject is called a criminal, and `statement` where said to have done it."""
    text = reading.text
    past = {position for span in previous_convictions(text) for position in range(span.start, span.end)}
    is_convicted = any(
        found.start() not in past and not _is_awaited(text, found.start()) for found in _CONVICTED.find(text)
    )
    if is_convicted or not (reading.subjects or _PICTURED.occurs(text)):
        return []
    return [span for span in (*_labels(text), *_statements(reading)) if span.start not in past]


def _is_awaited(text: Text, conviction: int) -> bool:
    return _NOT_YET.within(text.before(conviction, 30))


_NOT_YET = Cue(zh="[未将]被?[^,]{0,4}$", en=r"(?:not|never|if|until|once|be|and)(?: \w+)? $")
