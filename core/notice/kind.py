"""What kind of notice a text is, and where the search stands."""

from appealcast.core.notice.contact import ways_to_reply
from appealcast.core.notice.events import SOUGHT_NOW, endings
from appealcast.core.notice.facts import Facts
from appealcast.core.notice.lexicon import Cue
from appealcast.core.notice.reward import PROMISE
from appealcast.core.notice.text import Span, Text

_FICTION = Cue(
    zh=r"上映|首映|热映|定档|票房|主演|开播|热播|大结局|剧情|剧本杀|密室逃脱|手游|桌游|玩家|新书|演练|演习|寻[狗猫物宠]启[事示]|优惠券|满减|包邮|[五六七八九\d]折",
    en=r"in (?:cinemas|theat(?:er|re)s)|screening|starring|box office|trailer for|premieres?|episodes?|new series|podcast|escape room|murder mystery"
    r"|\d+% off|promo code|training exercise|(?:lost|missing) (?:dog|cat|puppy|pet|parrot)|on this day",
)
_OTHER_BUSINESS = Cue(
    zh=r"招聘|招募|招录|招警|诚聘|报名|骗局|诈骗(?:套路|手法|话术|电话|短信)|都是(?:诈骗|骗子|假的)|冒充[^,。]{0,4}(?:公检法|警|公安)|[反防]诈(?:提醒|宣传|预警|小?课堂)|不会[^,。]{0,12}(?:转账|电话|通缉令)|安全账户"
    r"|电影|电视剧|小说|游戏|谨防|谣言|从未发布|新品|促销|门店|普法|科普|什么是|有什么区别|知识|发布会|(?:今年以来|全年|去年|行动以来|累计|共)[^。]{0,16}(?:抓获|破获|找回)[^,。]{0,10}\d{2}|宠物|[小爱][狗猫犬]",
    en=r"recruit\w*|hiring|vacanc\w+|apply (?:now|today|by|online|at)|join (?:us|our|the)|volunteers?|scam (?:warning|alert|calls?|texts?)|(?:will|would) never (?:ask|call)"
    r"|callers?|movie|film|tickets|sale|know the signs|sign(?:ing)?[ -]up|register for|advice|(?:been|are|is) a victim|awareness|support is available|did you know|(?:last|this) year,? (?:we|officers)|puppy|kitten|adopt\w*",
)
_WANTED = Cue(
    zh="通缉|未(?:到案|归案|落网)|在逃|逃犯|追逃|网逃|缉捕|缉拿|追捕|追缉|潜逃|外逃|脱逃|越狱|红通|红色通报|被执行人|敦促[^。]{0,30}(?:投案|自首)",
    en=r"(?<!i )(?<!we )(?<!you )wanted(?! to)|#\w*wanted\w*|fugitives?|(?<!not )(?<!search )warrants?(?! (?:at|was|were) )|at large|on the run|abscond\w+|escape[de]e?|recall(?:ed)? to prison|prison recall|red notice|manhunt",
)
_IDENTITY_KNOWN = Cue(
    zh=r"通缉令|[,。]姓(?!名)|红色通报|在逃人员|逃犯|通缉犯|追逃|红通|脱逃|越狱|身份证号|被执行人|身份已|已(?:锁定|查明|确定)",
    en=r"warrants?|recall\w*|abscond\w+|escaped (?:from|prisoner|inmate)|fugitives?|red notice|parole|probation|bail|failing to appear|know who (?:he|she|they) (?:is|are)(?<=we know who .. is)",
)
_IDENTITY_UNKNOWN = Cue(
    zh=r"辨认|指认|[身姓][份分名](?:信息)?(?:[尚仍暂还]?不[明详清]|未知|待查|[尚仍暂]?未|至今|还没)|不明身[份分]|无名|(?:知道|知晓|知悉|提供|查明|确认|核实|确定|识别)[^,。]{0,8}(?:身[份分](?!证)|是谁|姓名)|[谁你]认识(?!我)|认[识得出][^,。]{0,6}(?:此人|他|她|这|图|视频|该|画)|(?:模拟|嫌疑人)画像|征集[^,。]{0,8}线索|[缉追寻]凶|认人|认一认|叫什么|是谁|未破|悬案",
    en=r"identify(?:ing)?(?= (?:this|these|the|an?|him|her|them|two|three|several|suspects?|those|who)\b| ?[.,!?:])|unidentified|(?:unknown|his|her|their|them|the) identit(?:y|ies)|identity (?:is )?(?:unknown|sought)|identification|(?:help|can you|to|us) id|unknown (?:man|woman|male|female|person|people|suspects?|men|driver)|recogni[sz]es?"
    r"|know (?:who|this|these|them|him|her|the (?:man|woman|person|people))|who (?:is|are) (?:this|these|he|she|they)|name (?:this|these|him|her|them)|(?:put )?a name to|looks? familiar|(?:his|her|their|them|driver's) name|e-?fit|sketch|composite|unsolved|cold case|#caughtoncamera|whoever|(?:person|people|those) responsible|(?<![a-z] )who (?:killed|shot|murdered|did)",
)
_PICTURED = Cue(
    zh=r"监控|视频中|图中|截图|照片中|画面中|一名(?:男|女|某人|陌生)|[两三]名(?:男|女|某人)",
    en=r"cctv|surveillance|footage|camera|pictured|photo(?:graph)?s?|video|(?:this|these) (?:\w+ )?(?:man|woman|men|women|person|people|male|female|suspects?|individuals?|guy|two)|(?<!indecent )(?<!abusive )(?<!sexual )images?",
)
# Asks the public about one person or one case.
_APPEAL = Cue(
    zh=r"协查|线索|举报|知情[人者]|知其|下落(?!不明)|行踪|踪迹|查找|寻找|在找|追查|急寻|如有?(?:发现|见)|见[到过]|发现[^,。]{0,4}请|征集|悬赏",
    en=r"appeal\w*|whereabouts|(?<!, )(?:looking|searching|hunting) for|hunting|seeking|sought|trace|locate|(?<!n't )(?<!not )(?:like|want|wish|need|keen) to (?:speak|talk|find)|have you seen|seen (?:him|her|them)"
    r"|if you (?:see|know|saw|spot)(?! (?:it|about|someone|something))|(?:anyone|anybody) (?:with|who)|any (?:information|info|sightings)|information (?:lead\w+|that leads)|help (?:us |police )?(?:to )?(?:find|catch|get)|where is|hiding|lookout|bolo|(?<!to )witnesses",
)
_ASKS = Cue(
    zh=r"电话|请[^,。]{0,8}(?:联系|拨|打|报警|致电|留意|转发|扩散|协助)|帮忙|私信|[求请]转|报警|看到|110",
    en=r"information|info|help|tips?|call|dial|ring|phone|text|email|contact|share|retweet|rt|message|dm|101|999|911|crime ?stoppers",
)
_SUSPECT = Cue(
    zh=r"嫌疑|涉嫌|嫌犯|疑犯|凶手|罪犯|作案|肇事|歹徒|刑事案件|涉案|小偷|骗子|劫匪",
    en=r"suspects?|suspicion|suspected|accused|alleg\w+|charged|in (?:connection with|relation to)|person of interest",
)
_MISSING = Cue(
    zh=r"寻人|走失|走丢|失踪|失联|失去联系|离家|出走|未归|急寻|寻亲|寻子|被拐|迷路|不见了|下落不明",
    en=r"missing(?! (?:an? |out|teeth|tooth|finger))|#missing\w*|runaway|ran away from|wandered|(?:amber|silver) alert|concern\w* for (?:the )?(?:\w+ )?(?:welfare|safety)"
    r"|(?:hasn't|has not|not) been seen|(?:not|n't) (?:come|returned?) home|disappear\w+|reunited|safe and well",
)
# Said of a missing person, but also of a suspect.
_LAST_SEEN = Cue(
    zh=r"最后[^,。]{0,6}(?:出现|见)|[身上]穿|寻人启事",
    en=r"last seen|have you seen|left (?:\w+ )?home|wearing",
)
_SAFE = Cue(zh="平安|安全|回家|团聚|好消息", en=r"safe\w*|well|home|reunited|good news|pleased")
_TELLS_OF_A_STRANGER = Cue(
    zh=r"(?:嫌疑人|男子|女子|某人|歹徒)[^。]{0,8}(?:[约估]|左右|上下|特征)|逃逸",
    en=r"(?:an?|the|two|three) (?:\w+ )?(?:man|woman|male|female|person|suspect|men|people|driver)s? (?:who )?(?:\w+ed|stole|took|shot|broke|ran|fled|drove|is described|was described)|suspect is|suspect:",
)
_REAL_NAME_UNKNOWN = Cue(
    zh=r"真实[姓身][名份分][^,。]{0,2}(?:不详|不明|未知|待查)",
    en=r"real (?:name|identity) is (?:not known|unknown)|known only as",
)
_IN_COURT = Cue(
    zh=r"[一二]审|开庭|宣判|公诉|起诉|受审|庭审|立案审查|审查调查|被查|双开",
    en=r"(?:will|due to) appear|appeared (?:at|in)|remanded|sentenced|jailed|on trial|pleaded|(?:been|was|were) charged",
)
_AN_INCIDENT = Cue(
    zh=r"发生|案发|[昨今前][天晚夜日]|\d日",
    en=r"(?:was|were) (?:\w+ed|stolen|shot|hit|struck|taken|set)|happened|occurred|took place|(?:last|on) \w*(?:day|night|week)|yesterday|this (?:morning|afternoon|evening)",
)
_LOOKED_AFTER = Cue(
    zh="家[人属长]|老人|孩子|痴呆|阿尔茨海默|智力|抑郁",
    en=r"family|dementia|alzheimer's|vulnerable|medication|autis\w+|worried|welfare|care home|endangered",
)
_A_PERSON = Cue(
    zh=r"[男女某]|老人|孩|少年|学生|岁|寻人",
    en=r"man|woman|boy|girl|child|teen\w*|person|male|female|he|she|they|him|her|them|\d+-year-old|aged?",
)
_NOT_A_SUSPECT = Cue(
    zh=r"(?:不是|并非|不涉及?|未涉)[^,。]{0,4}(?:嫌|犯罪|通缉|逃犯)",
    en=r"not (?:a suspect|wanted|in (?:any )?trouble|suspected)",
)
_FOLLOWS_UP = Cue(
    zh="[抓找]到了|监控[里中]|协查|悬赏|此前|感谢|谢谢|线索|寻人|后续|通报|启事|征集",
    en=r"update|appeal\w*|thanks?|earlier|previously|no longer|tips?|shar\w+|(?:looking|searching) for|sought|cancell?ed|manhunt|alert",
)


def _is_other_business(text: Text, is_named: bool, has_offence: bool) -> bool:
    """A film, an advertisement, a warning or a recruitment drive, which may borrow a notice's words."""
    is_an_appeal = _SUSPECT.occurs(text) and (is_named or _IDENTITY_UNKNOWN.occurs(text))
    if _FICTION.occurs(text):
        return not (is_an_appeal and (_APPEAL.occurs(text) or _ASKS.occurs(text)))
    is_a_case = (is_named and (has_offence or _MISSING.occurs(text))) or (
        has_offence and _IDENTITY_UNKNOWN.occurs(text) and _PICTURED.occurs(text)
    )
    return _OTHER_BUSINESS.occurs(text) and not (is_an_appeal or is_a_case)


def _is_about_a_suspect(text: Text, has_offence: bool) -> bool:
    """As against a missing person, to whom an offence may have been done."""
    is_accused = _WANTED.occurs(text) or _SUSPECT.occurs(text) or (has_offence and not _MISSING.occurs(text))
    return is_accused and not _NOT_A_SUSPECT.occurs(text)


def _live_kind(text: Text, is_named: bool, has_offence: bool) -> str:
    appeals = _APPEAL.occurs(text)
    asks = appeals or _ASKS.occurs(text) or PROMISE.occurs(text)
    if not _is_about_a_suspect(text, has_offence):
        is_missing = _MISSING.occurs(text) or (is_named and _LAST_SEEN.occurs(text))
        if is_missing and (is_named or (appeals or _LAST_SEEN.occurs(text)) and _A_PERSON.occurs(text)):
            return "missing"
        if not is_named:
            return "identify" if _IDENTITY_UNKNOWN.occurs(text) and _PICTURED.occurs(text) else "other"
        if asks and _LOOKED_AFTER.occurs(text):
            return "missing"
        return "wanted" if (appeals and any(ways_to_reply(text))) or PROMISE.occurs(text) else "other"
    if is_named:
        is_sought = asks or _WANTED.occurs(text) or SOUGHT_NOW.occurs(text)
        if _REAL_NAME_UNKNOWN.occurs(text):
            return "identify"
        return "wanted" if is_sought or (_SUSPECT.occurs(text) and not _IN_COURT.occurs(text)) else "other"
    is_a_crime = has_offence or _SUSPECT.occurs(text)
    if _IDENTITY_UNKNOWN.occurs(text) and (is_a_crime or _PICTURED.occurs(text)):
        return "identify"
    if (
        _WANTED.occurs(text)
        and (asks or _IDENTITY_KNOWN.occurs(text))
        and (is_a_crime or _A_PERSON.occurs(text))
    ):
        is_a_stranger = _PICTURED.occurs(text) or _TELLS_OF_A_STRANGER.occurs(text)
        return "identify" if is_a_stranger and not _IDENTITY_KNOWN.occurs(text) else "wanted"
    gives_a_number = (_SUSPECT.occurs(text) or _AN_INCIDENT.occurs(text)) and any(ways_to_reply(text))
    is_specific = (
        appeals
        or gives_a_number
        or (asks and (_PICTURED.occurs(text) or PROMISE.occurs(text) or _TELLS_OF_A_STRANGER.occurs(text)))
    )
    return "identify" if is_a_crime and is_specific else "other"


def _closes_a_search(text: Text, is_named: bool, has_offence: bool, ways: set[str]) -> bool:
    """As against the news of an arrest or a rescue that nobody had been asked to help with."""
    is_a_crime = has_offence or _SUSPECT.occurs(text)
    if _WANTED.occurs(text) or (is_named and (is_a_crime or _MISSING.occurs(text) or "surrendered" in ways)):
        return True
    concerns_a_person = is_named or is_a_crime or "withdrawn" in ways or _A_PERSON.occurs(text)
    is_expected = ("surrendered" in ways and is_a_crime) or (
        "found" in ways and _MISSING.occurs(text) and _SAFE.occurs(text)
    )
    return is_expected or (concerns_a_person and _FOLLOWS_UP.occurs(text))


def kind_and_status(text: Text, is_named: bool, has_offence: bool) -> tuple[str, str, list[Span]]:
    """`is_named`: whether the text names somebody other than a victim. The spans are the words that decided."""
    if _is_other_business(text, is_named, has_offence):
        return "other", "none", []
    if ended := endings(text):
        ways = {span.label for span in ended}
        if _closes_a_search(text, is_named, has_offence, ways):
            status = next((way for way in ("surrendered", "arrested") if way in ways), "none")
            return "closure", status, [span._replace(label="status") for span in ended]
        if not _IDENTITY_UNKNOWN.occurs(text):
            return "other", "none", []
    kind = _live_kind(text, is_named, has_offence)
    telling = {"wanted": _WANTED, "identify": _IDENTITY_UNKNOWN, "missing": _MISSING}
    spans = [Span(*found.span(), "kind") for found in telling[kind].find(text)] if kind in telling else []
    return kind, "at_large" if kind in ("wanted", "identify") else "none", spans


def concerns_a_suspect(text: Text, facts: Facts) -> bool:
    if facts.kind == "closure":
        return facts.status != "none" or _is_about_a_suspect(text, bool(facts.offences))
    return facts.kind in ("wanted", "identify")
