"""The wanted level, times, description and behaviour: facts that a pattern finds on its own."""

from collections.abc import Iterator

from appealcast.core.notice.lexicon import Cue
from appealcast.core.notice.text import Span, Text

_CLASS = r"[\"」]? ?级[\"」]?(?=[通逃在要督悬追缉嫌]|红色)|(?<=公安部){0} ?级|(?<=[升列]为){0}级|(?<=[等级][级别]:){0}级?"
_LEVELS = {
    "A": Cue(
        zh="a" + _CLASS.format("a"),
        en=r"(?:class|level|grade)[ -]a (?:wanted|warrant|fugitive|arrest)|a-(?:level|class) (?:wanted|warrant|fugitive)",
    ),
    "B": Cue(
        zh="b" + _CLASS.format("b"),
        en=r"(?:class|level|grade)[ -]b (?:wanted|warrant|fugitive|arrest)|b-(?:level|class) (?:wanted|warrant|fugitive)",
    ),
    "international": Cue(
        zh="红色通[缉报告]令?|(?<![脸通得])红通(?!通)|国际刑警(?:组织)?[^,。]{0,6}通缉",
        en="red[ -]notices?|interpol(?:'s)? (?:wanted list|notice)",
    ),
}
_DENIED = Cue(zh="(?:并非|不是|不属于|未被?|没有)[^,]{0,6}$", en=r"(?:not|no|never)(?: \w+){0,4} $")

_DIGIT = r"[\d〇零一二两三四五六七八九十]"
_MONTH = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
_NUMERIC_DATE = r"(?<![\d./-])(?:(?:19|20)\d\d[./-][01]?\d[./-][0-3]?\d|[0-3]?\d[./-][0-3]?\d[./-](?:19|20)?\d\d)(?![\d/-])"
_TIME = Cue(
    zh=rf"(?:(?<!\d)(?:(?:19|20)\d\d|[一二][九〇零]{_DIGIT}{{2}}) ?年(?: ?{_DIGIT}{{1,2}} ?月)?|(?<!\d){_DIGIT}{{1,2}} ?月(?!薪))(?: ?{_DIGIT}{{1,3}} ?[日号])?"
    rf"|(?<!\d)[0-3]?\d日(?!内)|(?<!\d)[0-2]?\d(?:[时点](?!\d*万)(?:\d+分|半|许)?|:[0-5]\d)|{_NUMERIC_DATE}"
    rf"|{_DIGIT}+多?(?:年|个月|天|周|小时)前|[今昨前明][天晚夜早晨]|(?<![至如])[今昨]日|[今去前明同]年(?!{_DIGIT}+岁)|[上本下]个?(?:月|周|星期)|近[日期]|日前|最近|当[天日晚]|次日"
    r"|(?:星期|礼拜)[一二三四五六日天]|周[一二三四五六日末]|凌晨|清晨|[上中下]午|[早晚]上|傍晚|深夜|半夜|刚刚|[年月][初底末]|即日"
    r"|元旦|春节|除夕|元宵|清明节|端午|中秋|国庆(?:节|假期|期间)|五一(?:节|假期|期间)|圣诞|平安夜|跨年夜|[寒暑]假",
    en=rf"(?:\d\d?(?:st|nd|rd|th)? (?:of )?(?:{_MONTH})|(?:{_MONTH})\.? \d\d?(?:st|nd|rd|th)?(?!\d))(?:,? (?:19|20)\d\d)?|{_NUMERIC_DATE}"
    rf"|(?:in|since|last|of|early|late|mid|until|by|from)[ -](?:{_MONTH}|(?:19|20)\d\d(?![\d-]))|(?<=\bon )[0-3]?\d/[0-3]?\d|(?<=\bthe |..\ba )(?:19|20)\d\d(?= [a-z])"
    r"|(?<![#\w])(?<!wanted )(?:mon|tues|wednes|thurs|fri|satur|sun)day|today|tonight|yesterday|tomorrow|overnight|noon|midnight|recently"
    r"|(?:this|last|next|the) (?:morning|afternoon|evening|night|weekend)|(?:this|last|next) (?:week|month|year|spring|summer|autumn|fall|winter)"
    r"|\w+ (?:minutes?|hours?|days?|weeks?|months?|years?) ago|\d\d?(?:[:.]\d\d)? ?[ap]\.?m|[0-2]?\d:[0-5]\d|\d{4} ?hrs"
    r"|christmas|new year's|boxing day|easter|halloween|thanksgiving|bank holiday|labor day|memorial day|early hours",
)
_BORN_BEFORE = Cue(
    zh=r"(?:生于|出生于?|生日|出生(?:日期|年月|时间))[为: ]*$",
    en=r"(?:born|dob|d\.o\.b\.?|date of birth)(?: on)?[: ]*$",
)
_BORN_AFTER = Cue(zh=r"^ ?(?:出生|生(?![产活意效病]))")

_COLOUR = "(?:black|white|gr[ae]y|blue|navy|red|green|yellow|orange|pink|purple|brown|beige|tan|khaki|dark|light|camo\\w*|hi-vis)"
_DESCRIPTION = Cue(
    zh=r"身高[约为: ]*(?:[\d.]+ ?(?:厘米|公分|cm|米\d*|m)?|一米[一-十]*)|体重[约为: ]*\d+|(?<![\d.])(?:1[4-9]\d ?(?:cm|厘米|公分)|1\.[4-9]\d? ?米|[1一]米[4-9五六七八九]\d?)"
    r"|(?:体[型态形格]|身[材形]|个[子头]|脸型|肤色|皮肤|头发|发型)[: ]?(?!不详|特征)[^\W\d]{1,4}|(?:中等|[瘦肥胖壮])(?:身材|个|体)|[偏微较稍][胖瘦]|[瘦矮][高小胖]|[高矮]个|魁梧|肥胖|消瘦"
    r"|(?:国字|瓜子|鹅蛋|[圆方长])脸|[单双]眼皮|浓眉|[大小]眼睛|高鼻梁|厚嘴唇|[光平寸]头|[秃谢]顶|[长短卷直白黑黄金]发(?![生现布动])|[黄白]头发|马尾|辫子|刘海|络腮胡|胡[子须]|门牙|[金龅]牙|酒窝"
    r"|[文纹]身|刺青|花臂|[伤刀]?疤痕?|胎记|痣|雀斑|[缺断少][^,。]{0,4}指|驼背|[跛瘸]|拄[着]?拐|轮椅|[内外]八字|口音|口吃|结巴|沙哑|[说讲操][^,。]{0,4}(?:方言|[川南北通东]话|粤语)"
    r"|(?<![拆揭看贯击])(?:[身上下头脚]?[穿戴](?![过越行梭])|身着)[^,。;、\n]{0,12}(?:[衣裤鞋帽衫服袄裙装镜罩盔靴褂袍巾套表链环恤]|夹克|背心|马甲)"
    r"|[背挎拎提拖][^,。;\n]{0,8}(?:包|行李箱|袋)|[色彩](?:的)?[^,。;\n]{0,3}(?:[衣裤鞋帽衫裙袄恤]|外套|夹克|羽绒服|校服)",
    en=r"[4-7] ?(?:ft|feet|foot|')[ -]?(?:\d\d?(?:ins?|\")?)?(?!s)|(?:five|six)[ -](?:feet|foot)|1[4-9]\d ?cm|[12]\.\d\d? ?m(?= tall)|\d{2,3} ?lbs?"
    r"|(?:slim|slight|thin|medium|average|stocky|heavy|large|muscular|athletic|skinny|proportionate|small|broad)[ -](?:build|built|set|frame)|heavyset|stocky|slim|skinny|tall"
    rf"|(?:{_COLOUR}|blonde?|ginger|short|long|curly|cropped|shaved|\w+ing|\w+-length|facial|auburn|fair|straight|wavy|silver) hair|(?:{_COLOUR}|hazel) eyes|\w+-haired|(?:hair|eyes|build)(?=:)|(?:height|weight):? \d"
    r"|bald(?:ing)?|blonde?|shaved head|dreadlocks|braids|ponytail|beard(?:ed)?|goatee|mo?ustache|stubble|clean[ -]shaven|freckles|complexion|tattoo(?:s|ed)?(?! (?:shop|parlou?r|studio))|scars?|birthmark|piercings?|gold t(?:oo|ee)th"
    r"|limps?|accent|stammer|stutter|walking (?:stick|frame)|cane|wheelchair|(?:wearing|wore|wears|dressed in)(?: [\w-]+){1,4}|(?:sun)?glasses|hoodie|hooded top|tracksuit|balaclava|beanie|p[ay]jamas"
    rf"|(?:{_COLOUR}|baseball|cowboy|leather|denim|puffer) (?:[\w-]+ )?(?:jacket|coat|top|jumper|sweat\w+|t-shirt|shirt|jeans|trousers|pants|shorts|dress|hat|cap|mask|trainers|sneakers|shoes|boots|backpack|rucksack|bag|vest)"
    r"|carrying an? (?:[\w-]+ ){0,2}(?:bag|backpack|rucksack|holdall|umbrella)",
)
_BEHAVIOUR = Cue(
    zh=r"持[刀枪械棍]|[捅刺砍打撞咬][死伤倒]|杀[害死]|殴打|行凶|[抢骗盗偷拐卷][走取了]|侵吞|冒充|撬[门锁开]|砸[车毁坏碎开]|翻[墙窗]|潜入|闯入|尾随|倾倒|点燃|拖欠|虚构"
    r"|[驾骑乘弃][^,。]{0,6}(?:逃[离跑逸窜往]|跑)|潜逃|逃[离往窜至逸脱]|外逃|脱逃|越狱|藏匿|流窜|偷手机|离家|出走",
    en=r"stole|stealing|robbed|stabb(?:ed|ing)|shot|punch(?:ed|ing)|kicked|attack(?:ed|ing)|assault(?:ed|ing)|threaten(?:ed|ing)|br(?:oke|eaking) into|forced (?:entry|open)"
    r"|snatched|grabbed|smashed|set(?:ting)? fire|pos(?:ed|ing) as|conned|defrauded|demanded|brandish\w+|fled|ran (?:off|away|from)|drove (?:off|away)|made off|escaped|absconded|wandered|left home",
)


def levels(text: Text) -> Iterator[Span]:
    """Highest first, each labelled with its level."""
    for level, cue in _LEVELS.items():
        for found in cue.find(text):
            if not _DENIED.within(text.before(found.start(), 30)):
                yield Span(*found.span(), level)


def dates(text: Text) -> Iterator[Span]:
    """Labelled `birth` for a date of birth, and otherwise `time`."""
    for found in _TIME.find(text):
        before, after = text.lower[max(0, found.start() - 20) : found.start()], text.after(found.end(), 4)
        is_birth = (
            _BORN_BEFORE.within(before)
            or _BORN_AFTER.within(after)
            or _BORN_BEFORE.within(before + found[0][:2])
        )
        yield Span(*found.span(), "birth" if is_birth else "time")


def descriptions(text: Text) -> list[Span]:
    return [Span(*found.span(), "description") for found in _DESCRIPTION.find(text)]


def behaviours(text: Text) -> list[Span]:
    return [Span(*found.span(), "behaviour") for found in _BEHAVIOUR.find(text)]
