"""The same notices about different people."""

from itertools import cycle

_CHINESE_NAMES = (
    "张三 李秀英 欧阳明月 高峰 黄金宝 张朝阳 阿布都热合曼·买买提 扎西顿珠 岩温 陳大文 王某某 张胜男"
)
_ENGLISH_NAMES = (
    "John Smith", "Mohammed Al-Rashid", "Li Wei", "JOHN SMITH", "José García", "Sean O'Brien", "Mark White",
    "Anne-Marie van der Berg", "April May", "John Paul Smith Jr.", "Mary J. Blige", "Jack London", "张三",
)  # fmt: skip
_CHINESE = (
    "犯罪嫌疑人{name}，{sex}，{group}，35岁，{nation}籍，身份证号{number}，涉嫌诈骗。{name}身高170厘米，发现{he}请拨110。",
    "公安部A级通缉令：{name}涉嫌拐卖儿童，现在逃。",
    "警方悬赏10万元缉捕犯罪嫌疑人{name}。该{sex}子涉嫌抢劫。",
    "嫌疑人{name}于昨日潜逃，请市民留意。",
    "姓名：{name}\n性别：{sex}\n民族：{group}\n涉嫌贩毒，在逃",
    "#通缉{name}# {group}{sex}子{name}因涉嫌诈骗被通缉。",
    "请大家帮忙寻找{name}，{he}今早走失。",
)
_ENGLISH = (
    "WANTED: {name}, 34, for burglary. {He} is described as {origin}, 6ft. If you see {him}, call 101.",
    "Police are looking for {name}, {an} {origin} {man} aged 30, over a theft. {surname} has links to Hull.",
    "Can you help us find {name}? {Mr} {surname} is missing from York.",
    "Name: {name}\nSex: {Male}\nRace: {origin}\nWanted for theft",
    "{name} (41), {an} {origin} national, has been arrested. Thanks for sharing.",
)


def chinese_name(chance):
    surname = chance.choice(
        "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏"
    )
    given = (
        "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉兰志建国文斌海波峰辉东永德金福春生成龙云飞宝庆红"
    )
    return surname + "".join(chance.sample(given, chance.choice([1, 2, 2])))


def english_name(chance):
    given = "John Guy Amber April Mohammed Priya Tomasz Keisha Wei José Oluwaseun Siobhan Jean-Luc Devon"
    surnames = "Smith Long Green Black Young Khan Okafor Nguyen Kowalski O'Brien Al-Rashid García Judge Kent"
    return f"{chance.choice(given.split())} {chance.choice(surnames.split())}"


def _chinese_people():
    sexes = cycle([{"sex": "男", "he": "他"}, {"sex": "女", "he": "她"}])
    origins = cycle([("汉族", "中国"), ("维吾尔族", "哈萨克斯坦"), ("藏族", "缅甸")])
    numbers = cycle(["999999198001011234", "９９９９９９１９９００２０２１２２Ｘ", "999999 19750312 0013"])
    for name, sex, (group, nation), number in zip(
        [*_CHINESE_NAMES.split(), "John Smith"], sexes, origins, numbers, strict=False
    ):
        yield {"name": name, "group": group, "nation": nation, "number": number, **sex}


def _english_people():
    words = ("He", "him", "man", "Mr", "Male")
    sexes = cycle([words, ("She", "her", "woman", "Ms", "Female")])
    origins = cycle(
        [("a", "white"), ("a", "Black"), ("an", "Asian"), ("an", "Eastern European"), ("a", "Polish")]
    )
    for name, sex, (article, origin) in zip(_ENGLISH_NAMES, sexes, origins, strict=False):
        surname = name.removesuffix(" Jr.").split()[-1]
        yield {
            "name": name,
            "surname": surname,
            "an": article,
            "origin": origin,
            **dict(zip(words, sex, strict=True)),
        }


# Each is one notice, written about each of a dozen people.
SWAPS = [
    *([notice.format(**person) for person in _chinese_people()] for notice in _CHINESE),
    *([notice.format(**person) for person in _english_people()] for notice in _ENGLISH),
]

_ZH = "#悬赏通缉# 公安部A级通缉令：嫌疑人张三，男，涉嫌诈骗，悬赏5万元。请转发"
_EN = "#Wanted John Smith, 34, is wanted for murder. Reward offered. Call 101"
# Each is a notice, and then the same with one of its own words or tags said again and again.
STUFFED = [
    [notice, *(f"{notice} {(word + gap) * times}" for word in words for gap in gaps for times in (1, 2, 7))]
    for base, words, gaps, stop in (
        (_ZH, ("悬赏", "#悬赏通缉#", "A级通缉令", "请转发"), (" ", "", "，", "！", "\n"), "。"),
        (_EN, ("WANTED", "#Wanted", "#wanted", "reward"), (" ", ", ", "! ", "\n"), "."),
    )
    for notice in (base, base + stop, base + " https://t.co/a1")
] + [
    [
        _ZH,
        _ZH.replace("悬赏5", "悬赏悬赏 悬赏5"),
        _ZH.replace("#悬赏通缉#", "#悬赏通缉# " * 4).replace("  ", " "),
    ],
    [_EN, _EN.replace("Reward", "Reward reward REWARD"), _EN.replace("murder.", "murder. Murder. Murder.")],
]
