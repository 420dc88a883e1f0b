"""Whether the search is over: arrests, surrenders and findings that really happened, and to the subject."""

import re
from collections.abc import Iterator

from appealcast.core.notice.lexicon import Cue
from appealcast.core.notice.text import Span, Text

_ENDINGS = {
    "surrendered": Cue(
        zh="投案|自首|主动(?:到案|归案)|劝返|劝投",
        en=r"surrender(?:ed|s)|(?:hand|turn)(?:ed|ing|s) (?:him|her|them)sel\w+ in|g[ai]ven? (?:him|her|them)sel\w+ up",
    ),
    "arrested": Cue(
        zh=r"抓获|抓到|抓住|落网|归案|到案|被捕|被抓[获到住]?|[被就生]擒|擒获|捕获|缉获|拘捕|捉[到住获]|逮[到住]|落入法网|押解回|押回|遣返|引渡回|刑拘|(?:刑事|行政)拘留|被拘|堵在"
        r"|(?:被|已|依法|执行)逮捕|[被已][^,。]{0,6}(?:控制|采取(?:刑事)?强制措施)",
        en=r"arrested|apprehended|(?:re)?captured(?! (?:on|by|in) (?:\w+ )?(?:camera|cctv|video|surveillance|footage|the))|detained|extradited|nabbed"
        r"|caught(?! (?:on|by) (?:\w+ )?(?:camera|cctv|video|tape|surveillance))|(?:in|into) (?:police |our )?custody|(?:now|back) (?:behind bars|in (?:prison|jail))"
        r"|returned to prison|booked into|arrests? (?:has been |was )?made|made an arrest|we got (?:him|her|them)|picked up (?:by|at|in)|under arrest|in (?:handcuffs|cuffs)|remanded|in (?:a cell|our cells)",
    ),
    "found": Cue(
        zh=r"找到|找回|寻回|寻获|平安(?:回家|归来|返家|到家)|安全(?:回家|返家)|已回家|与家人团聚|取得联系(?<=已取得联系)|身份已(?:经)?(?:确认|查明|核实|确定)|已(?:经)?(?:确认|查明|核实)[^,。]{0,8}身份|(?:无需|不再|不用)再?(?:提供|征集|需要)线索",
        en=r"(?:been|was|were|is|now|have|has|we|officers|police) (?:safely |since |now )?(?:found|located|traced)(?! (?:guilty|dead|stabbed|shot|with|a |an ))|found (?:safe|alive)|located safe\w*"
        r"|^\W*(?:update\W+)?(?:found|located|identified)|safe and (?:well|sound)|(?:returned|is|back|(?<=')s|come|came) home|turned up safe|reunited|(?:been|now|was|were) identified(?! as)|come forward(?<=s come forward)",
    ),
    "withdrawn": Cue(
        zh=r"(?:撤销|撤回)[^。]{0,20}(?:通缉|协查|悬赏|通告|通报|启事|追逃|寻人)|(?:通缉|协查|悬赏|通告|通报|启事|追逃)[^。]{0,20}(?:撤销|撤回|撤下)|解除(?:通缉|协查|悬赏)|予以?解除|(?:取消|终止|停止)[^,。]{0,4}(?:通缉|协查|悬赏|寻人|征集)|(?:通缉令?|协查|悬赏|通告|启事|寻人)[^,。]{0,6}(?:取消|作废|终止|失效|结束|解除)|(?:停止|无需再?|不必再|不用再|勿再)(?:继续)?(?:转发|扩散)",
        en=r"no longer (?:wanted|sought|missing|needs?|looking|seeking|being sought|a suspect|required|active)|cancell?ed|withdrawn|rescinded|stood down|called off|(?:appeal|case|search) (?:is |has been )?(?:now )?(?:closed|over)|(?:appeal|search|manhunt)(?: \w+){0,4} has (?:now )?ended|(?:stop|no need to keep) sharing",
    ),
}
_DENIED = Cue(
    zh=r"(?:未|没有?|无人|不曾|拒不|拒绝|不肯)(?:能|被|有|将其|将|人|主动|向?警方|[^,]{0,4}机关|成功|缉拿|抓捕|抓获|按时|投案)*$",
    en=r"(?:not|never|yet to|no ?one|nobody|no|\w+n't|without)(?: (?!longer)[\w']+){0,3} $",
)
_NOT_YET = Cue(
    zh=r"(?:每|协助|帮助|配合|帮忙|帮|直接|敦促|督促|规劝|劝其|奉劝|正告|责令|呼吁|希望|望|请|尽快|早日|尽早|立即|速|限期|争取|以便|为|如|若|凡|一旦|能|可|将(?=被|于)|直至|直到|才|鼓励|全力|力争|务必|网传|传言|谣传|应|唯有|只有|赶紧|赶快|快)"
    r"(?:(?!已|成功|下|于)[^,]){0,12}$|[日天]前[^,]{0,12}$(?<=主动)|(?:敦促|规劝|正告|限你|限其)[^。]{0,40}$(?<![已于终])",
    en=r"(?:once|when|should|could|will|would|can|must|to|before|urge\w*|get|wants?|hope\w*)(?: [\w']+){0,4} (?<!been )(?<!was )(?<!were )(?<!has )(?<!now )$"
    r"|(?:if|until|unless|rumou?rs?|claims?|reports that)(?: [\w']+){0,7} $",
)
_CONDITION = Cue(
    zh=r"^(?:自首|归案)?(?:[^,已]{0,10}(?:的|者)(?:,|$|可|将|给|奖|予|依法)|后?(?:可|将|是)|[^,]{0,4}(?:奖励|电话|出路)|,?争取|前)"
)
_SOMEONE_ELSE = Cue(
    zh=r"(?:同伙|同案|其[妻夫弟兄子父母姐妹女男]|共犯|其余|其他|另[一两二三\d外有]|多名|部分)[^,]{0,24}$",
    en=r"(?:accomplices?|co-defendants?|associates?|another|other|others|second (?:man|woman|person|suspect)|victim|body|car|vehicle|weapon|knife|gun)[^.]{0,40}$",
)
_LONG_AGO = Cue(zh=r"曾[^,]{0,20}$", en=r"(?:previously|originally|initially|first|last) $")
_DISPUTED = Cue(
    zh="不实|谣言|系误传|假消息|并不属实", en=r"(?:is|are) (?:false|untrue|incorrect|not true|wrong)"
)
_STILL_SOUGHT = Cue(
    zh=r"(?:仍然?|依然|尚有|还有|至今|目前|另有?|其余|唯有)[^,。]{0,14}(?:在逃(?![人犯嫌]|的)|潜逃|逍遥法外|下落不明|去向不明)|(?:还|仍|尚)(?:没有?|未)(?:露面|现身|消息|音[讯信])|杳无音[讯信]|(?:继续|仍然|依然|持续)有效"
    r"|(?:仍在|正在|继续|正全力)[^,。]{0,6}(?:追捕|追缉|缉捕|追逃|通缉|搜寻|寻找)",
    en=r"(?:still|remains?) (?:\w+ ){0,2}?(?:at large|wanted|missing|outstanding|on the (?:run|loose)|sought|unaccounted|out there|hiding|looking for|searching|seeking|trying to (?:find|trace|locate|identify)|need to (?:find|trace|locate|identify|speak)|stands)",
)
SOUGHT_NOW = Cue(
    zh=r"在逃(?![人犯嫌期]|的|[\d一二两三四五六七八九十多]+[余多]?[年天个])|潜逃|脱逃|逃[脱跑走离]|越狱|下落不明|去向不明|现(?:予以?|被|公开|决定)?(?:通缉|悬赏)|再次(?:走失|失联)|(?:发现|见到|看到|下落|行踪)[^。]{0,10}(?:请|立即|马上)[^,。]{0,4}(?:[拨打]|报警|联系|致电)",
    en=r"(?:is|are|'s|now) (?:now |currently |also )?(?:wanted|sought|missing|at large|on the run)|(?:are|is|we're) (?:now )?(?:looking|searching) for"
    r"|fail(?:ed|ing|ure) to (?:appear|return|attend|answer)|escaped|absconded|(?:skipped|jumped) bail|fled|released on|if you (?:see|spot)|(?:not|n't) approach",
)


def _happened(text: Text, event: re.Match[str], label: str) -> bool:
    before, after = text.before(event.start()), text.after(event.end(), 30)
    if label == "withdrawn":
        return not (
            _DENIED.within(before) or _NOT_YET.within(before[-4:]) or re.match("缓刑|假释|取保|监外", after)
        )
    is_done = re.search("已[^,]{0,10}$|成功$", before + event[0][:1].strip("抓找落归到"))
    is_hoped_for = _NOT_YET.within(before) or _CONDITION.within(after)
    is_beside_the_point = _SOMEONE_ELSE.within(before) or _LONG_AGO.within(before) or _DISPUTED.within(after)
    return not (_DENIED.within(before) or is_beside_the_point or (is_hoped_for and not is_done))


def _candidates(text: Text) -> Iterator[tuple[re.Match[str], str]]:
    return ((event, label) for label, cue in _ENDINGS.items() for event in cue.find(text))


def endings(text: Text) -> list[Span]:
    """The events that end the search, labelled with how it ended. Empty while anybody is still sought."""
    candidates = list(_candidates(text))
    ended = [Span(*event.span(), label) for event, label in candidates if _happened(text, event, label)]
    if not ended:
        return []
    if re.match(r"\W*(?:update\W+|now )?$", text.lower[: min(span.start for span in ended)][:40]):
        is_headline = "zh" not in text.languages  # "UPDATE: ARRESTED", above the old appeal
        if is_headline and not _STILL_SOUGHT.occurs(text):
            return ended
    last = max(span.end for span in ended)
    is_called_off = any(span.label in ("withdrawn", "found") for span in ended)
    not_caught = [event for event, label in candidates if label == "arrested" and _is_pending(text, event)]
    if _STILL_SOUGHT.occurs(text) or (not_caught and not is_called_off):
        return []
    sought_again = [
        cue for cue in SOUGHT_NOW.find(text) if cue.start() >= last and not _is_looking_back(text, cue)
    ]
    return [] if sought_again and not _THANKS.occurs(text) else ended


_THANKS = Cue(
    zh="感谢[^。]{0,20}(?:转发|提供|帮助)|撤销",
    en=r"thanks?(?: you)? (?:to |for )[^.]{0,40}(?:shared|sharing|helped|called)|no longer",
)
_LOOKING_BACK = Cue(
    zh=r"此前|经查|案发后|作案后|\d年|曾|当年|供述|交代|一直", en=r"had|after|having|since|following|who"
)


def _is_pending(text: Text, arrest: re.Match[str]) -> bool:
    before = text.before(arrest.start())
    return _DENIED.within(before) and not re.search("一直|此前|迟迟|始终|had ", before)


def _is_looking_back(text: Text, flight: re.Match[str]) -> bool:
    """Whether a flight told after the arrest is the story of what came before it."""
    is_present = flight[0].startswith(
        ("在逃", "发现", "见到", "看到", "下落", "去向", "现", "再次", "is", "are", "now", "we", "'s")
    )
    was_let_out = re.search("取保|押解|就医|bail|bond|released", text.before(flight.start()))
    return not (is_present or was_let_out) and _LOOKING_BACK.within(text.before(flight.start(), 120))
