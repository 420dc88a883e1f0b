"""What kind of notice a text is, and where the search stands."""

from appealcast.core.notice.events import endings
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
    r"|电影|电视剧|小说|游戏|新品|促销|门店|普法|科普|什么是|有什么区别|知识|发布会|(?:今年以来|全年|去年|行动以来|累计|共)[^。]{0,16}(?:抓获|破获|找回)[^,。]{0,10}\d{2}|宠物|[小爱][狗猫犬]",
    en=r"recruit\w*|hiring|vacanc\w+|apply (?:now|today|by|online|at)|join (?:us|our|the)|volunteers?|scam (?:warning|alert|calls?|texts?)|(?:will|would) never (?:ask|call)"
    r"|callers?|movie|film|tickets|sale|know the signs|did you know|(?:last|this) year,? (?:we|officers)|puppy|kitten|adopt\w*",
)
_WANTED = Cue(
    zh="通缉|在逃|逃犯|追逃|网逃|缉捕|缉拿|追捕|追缉|潜逃|外逃|脱逃|越狱|红通|红色通报|被执行人|敦促[^。]{0,30}(?:投案|自首)",
    en=r"(?<!i )(?<!we )(?<!you )wanted(?! to)|#\w*wanted\w*|fugitives?|warrants?(?! (?:at|was|were) )|at large|on the run|abscond\w+|escape[de]e?|recall(?:ed)? to prison|prison recall|red notice|manhunt",
)
_IDENTITY_KNOWN = Cue(
    zh=r"通缉令|在逃人员|逃犯|通缉犯|追逃|红通|脱逃|越狱|身份证号|被执行人|身份已|已(?:锁定|查明|确定)",
    en=r"warrants?|recall\w*|abscond\w+|escaped (?:from|prisoner|inmate)|fugitives?|red notice|parole|probation|bail|failing to appear|know who (?:he|she|they) (?:is|are)(?<=we know who .. is)",
)
_IDENTITY_UNKNOWN = Cue(
    zh=r"辨认|指认|[身姓][份分名](?:信息)?(?:不明|不详|未明|未知|待查|[尚仍暂]?未|至今)|不明身[份分]|无名|(?:知道|知晓|知悉|提供|查明|确认|核实|确定|识别)[^,。]{0,8}(?:身[份分](?!证)|是谁|姓名)|[谁你]认识|认[识得出][^,。]{0,6}(?:此人|他|她|这|图|视频|该|画)|画像|征集[^,。]{0,8}线索|[缉追寻]凶|未破|悬案",
    en=r"identify(?:ing)?|unidentified|identity|identification|(?:help|can you|to|us) id|unknown (?:man|woman|male|female|person|people|suspects?|men|driver)|recogni[sz]es?"
    r"|know (?:who|this|these|them|him|her|the (?:man|woman|person|people))|who (?:is|are) (?:this|these|he|she|they)|name (?:this|these|him|her|them)|e-?fit|sketch|composite|unsolved|cold case|#caughtoncamera|whoever|(?:person|people|those) responsible|who (?:killed|shot|murdered|did)",
)
_PICTURED = Cue(
    zh=r"监控|视频中|图中|截图|照片中|画面中|一名(?:男|女|某人|陌生)|[两三]名(?:男|女|某人)",
    en=r"cctv|surveillance|footage|camera|pictured|(?:this|these) (?:\w+ )?(?:man|woman|men|women|person|people|male|female|suspects?|individuals?|guy|two)|images?",
)
_APPEAL = Cue(
    zh=r"协查|线索|举报|知情|下落|行踪|踪迹|查找|寻找|如有?(?:发现|见)|见[到过]|看到|请[^,。]{0,8}(?:联系|拨|报警|致电|留意|转发|扩散|协助)|帮忙|私信|征集",
    en=r"appeal\w*|information|info|whereabouts|(?:looking|searching|hunting) for|seek\w*|sought|trace|locate|(?:speak|talk) (?:to|with)|have you seen|seen (?:him|her|them)"
    r"|if you (?:see|know|have|saw|spot)|help|tips?|call|contact|where is|hiding|lookout|bolo|witnesses|share",
)
_SUSPECT = Cue(
    zh=r"嫌疑|涉嫌|嫌犯|疑犯|凶手|罪犯|作案|肇事|歹徒|刑事案件|涉案|小偷|骗子|劫匪",
    en=r"suspects?|suspicion|suspected|accused|alleg\w+|charged|in (?:connection with|relation to)|person of interest|offenders?|crime",
)
_MISSING = Cue(
    zh=r"寻人|走失|走丢|失踪|失联|失去联系|离家|出走|未归|急寻|寻亲|迷路|不见了|下落不明",
    en=r"missing(?! (?:an? |out|teeth|tooth|finger))|#missing\w*|last seen|runaway|ran away from|wandered|(?:amber|silver) alert|concern\w* for (?:the )?(?:\w+ )?(?:welfare|safety)"
    r"|(?:hasn't|has not|not) been seen|(?:not|n't) (?:come|returned?) home|disappear\w+|reunited|safe and well",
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
    zh="协查|悬赏|此前|感谢|寻人|后续|通报|启事|征集",
    en=r"update|appeal\w*|thanks?|earlier|previously|no longer|tips?|shar\w+|(?:looking|searching) for|sought|cancell?ed|manhunt|alert",
)


def _live_kind(text: Text, is_named: bool, has_offence: bool) -> tuple[str, list[Span]]:
    wanted, unknown, missing = _WANTED.first(text), _IDENTITY_UNKNOWN.first(text), _MISSING.first(text)
    suspect, appeal = _SUSPECT.first(text), _APPEAL.first(text) or PROMISE.first(text)
    is_suspect = (wanted or suspect or (has_offence and not is_named)) and not _NOT_A_SUSPECT.first(text)
    if missing and not is_suspect and (is_named or (appeal and _A_PERSON.first(text))):
        return "missing", [Span(*missing.span(), "kind")]
    cue = wanted or unknown or appeal
    is_crime = suspect or has_offence
    if cue is None or not (
        is_crime or (wanted and (is_named or appeal)) or (unknown and _PICTURED.first(text))
    ):
        return "other", []
    if is_named:
        kind = "wanted"
    elif _IDENTITY_KNOWN.first(text) and not (unknown and unknown[0][1:] != "凶" and _PICTURED.first(text)):
        kind = "wanted"
    elif unknown or _PICTURED.first(text) or (appeal and (suspect or wanted or PROMISE.first(text))):
        kind, cue = "identify", unknown or cue
    else:
        kind = "wanted" if wanted else "other"
    return kind, [Span(*cue.span(), "kind")]


def kind_and_status(text: Text, is_named: bool, has_offence: bool) -> tuple[str, str, list[Span]]:
    """`is_named`: whether the text names somebody other than a victim. The spans are the words that decided."""
    is_a_case = is_named and (_SUSPECT.first(text) or _MISSING.first(text) or has_offence)
    is_a_real_appeal = _SUSPECT.first(text) and (_IDENTITY_UNKNOWN.first(text) or is_named)
    if (_FICTION.first(text) and not (is_a_real_appeal and _APPEAL.first(text))) or (
        _OTHER_BUSINESS.first(text) and not (is_a_case or is_a_real_appeal)
    ):
        return "other", "none", []
    if ended := endings(text):
        labels = {span.label for span in ended}
        was_sought = _WANTED.first(text) or _MISSING.first(text) or "surrendered" in labels
        concerns_a_person = is_named or _SUSPECT.first(text) or has_offence or _A_PERSON.first(text)
        if not (was_sought or is_a_case or (concerns_a_person and _FOLLOWS_UP.first(text))):
            return (
                ("other", "none", [])
                if not _IDENTITY_UNKNOWN.first(text)
                else _live(text, is_named, has_offence)
            )
        status = next((label for label in ("surrendered", "arrested") if label in labels), "none")
        return "closure", status, [span._replace(label="status") for span in ended]
    return _live(text, is_named, has_offence)


def _live(text: Text, is_named: bool, has_offence: bool) -> tuple[str, str, list[Span]]:
    kind, spans = _live_kind(text, is_named, has_offence)
    return kind, "at_large" if kind in ("wanted", "identify") else "none", spans


def concerns_a_suspect(text: Text, facts: Facts) -> bool:
    """As against a missing person, who may be the subject of a closure too."""
    if facts.kind != "closure":
        return facts.kind in ("wanted", "identify")
    return facts.status != "none" or bool(_WANTED.first(text) or _SUSPECT.first(text))
