"""Every mention of the people that a notice names."""

import re
from typing import NamedTuple

from appealcast.core.notice import chinese_names, english_names
from appealcast.core.notice.lexicon import Cue, any_of, pattern, words
from appealcast.core.notice.text import Text, has_chinese


class Mention(NamedTuple):
    start: int
    end: int
    name: str  # in full, whichever part of it stands here
    is_victim: bool = False


_HARMS = Cue(
    zh=r"(?:<people.zh.victims>(?:(?:(?!嫌|犯|凶)[^。]){0,16}(?:<people.zh.naming>|<people.zh.roles>))?[是为叫系: ]*|(?:杀害|杀死|[刺捅砍打撞][伤死倒]|殴打|强奸|性侵|猥亵|绑架|拐走|拐卖|骗取|骗走|诈骗|抢劫|抢走|拘禁|致|造成)了?"
    r"(?:(?!嫌|犯|逃|的|案|罪|人员)[^,、:]){0,8})$",
    en=r"(?:(?:murder|rape|killing|death|shooting|stabbing|kidnap\w*|abduction|robbery|assault|homicide) of|(?:attack|assault) on"
    r"|murder(?:ed|ing)|kill(?:ed|ing)|rap(?:ed|ing)|stabb(?:ed|ing)|assault(?:ed|ing)|attack(?:ed|ing)|robb(?:ed|ing)|shot|shooting"
    r"|beat|beating|strangl(?:ed|ing)|punch(?:ed|ing)|abduct(?:ed|ing)|injur(?:ed|ing)|kidnapp(?:ed|ing)|defraud(?:ed|ing)|conn(?:ed|ing)|stole from|(?:home|house|body|family) of|justice for|victim,?(?: (?:is|was|has been))?(?: (?:named|identified) as)?:?)"
    r"(?: (?:an?|the|his|her|them|their|\d+-year-old|(?!suspect|fugitive)[a-z-]+(?<!ed),?)){0,3}(?<! by)(?<! and)(?<!\bis) $",
)
_IS_HARMED = Cue(
    zh=r"^(?:\([^)]{0,40}\))?(?:,(?:[男女某]|\d+岁))*,?(?:(?!涉嫌|将|把|致)[^,]){0,14}?"
    r"(?:遇害|被害(?!人)|被杀|身亡|遭[到人]?[^,]{0,4}[抢性强殴绑袭杀]|被(?:(?!警|公安|法院|通缉|列)[^,]){0,14}(?:[骗抢盗偷拐捅砍刺]|杀害|[打撞][伤死倒]|殴打|强奸|性侵|猥亵|绑架))",
    en=r"^(?:,? \(?(?:aged? )?\d+\)?,?)?(?: (?:of|from) [\w ]{1,30},)?,? (?:who )?(?:(?:was|were|has been|had been) (?:\w+ly )?"
    r"(?:murdered|killed|stabbed|shot|raped|assaulted|attacked|robbed|mugged|beaten|struck|hit|conned|scammed|defrauded|kidnapped|injured|knocked|found (?:dead|stabbed|shot))"
    r"|died|suffered|lost (?:his|her|them) life|(?:is|remains) in (?:a )?(?:intensive|critical|hospital|coma|serious))"
    r"|^'s (?:killers?|murder(?:er)?|death|attackers?|body|(?:home|house|car|shop) was)",
)
# What masking calls the subject and a victim, so that a masked notice reads like the original.
PLACEHOLDERS = {"zh": ("某某", "某乙"), "en": ("Anon", "Anonym")}


def _forms(name: str) -> list[str]:
    """The ways in which a notice goes on to write a name: "Colin Varley", "VARLEY", "#FindColinVarley"."""
    if has_chinese(name):
        return [name, *(part for part in name.split("·") if len(part) > 1)]
    parts = re.findall(r"[^\s\"()]{2,}", name)
    tails = [" ".join(parts[index:]) for index in range(len(parts))]
    forms = {name, "".join(parts), *parts, *tails} - words("people.en.particles") - {"Jr.", "Sr."}
    return [cased for form in forms for cased in (form, form.upper(), form.title())]


def mentions(text: Text) -> list[Mention]:
    """In order of position, without overlaps."""
    finders = {"zh": chinese_names.find, "en": english_names.find}
    found = [pair for language in text.languages for pair in finders[language](text)]
    found += [
        (name.start(), name[0])
        for name in pattern(
            r"某[某乙](?!的?(?:微博|秒拍|公司|小区|超市|学校|医院|[省市县区镇村路街店厂]))|\bAnon(?:ym)?\b"
        ).finditer(text.cased)
    ]
    if not found:
        return []
    everywhere = [Mention(start, start + len(name), name) for start, name in found]
    owners = {form: name for _, name in sorted(found, key=lambda pair: len(pair[1])) for form in _forms(name)}
    for again in re.finditer(any_of(owners), text.cased):
        if _stands_alone(text, again):
            everywhere.append(Mention(*again.span(), owners[again[0]]))
    kept: list[Mention] = []
    for mention in sorted(everywhere, key=lambda mention: (mention.start, -mention.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention._replace(name=owners.get(mention.name, mention.name)))
    victims = {mention.name for mention in kept if _is_victim(text, mention)}
    return [mention._replace(is_victim=mention.name in victims) for mention in kept]


def _is_victim(text: Text, mention: Mention) -> bool:
    for subject, victim in PLACEHOLDERS.values():
        if mention.name == victim or mention.name == subject == "Anon":
            return mention.name == victim
    return is_harmed(text, mention.start, mention.end)


def is_harmed(text: Text, start: int, end: int) -> bool:
    """Whether the words around a person say that the crime was done to them."""
    before, after = text.before(start), text.after(end, 80)
    is_accused = pattern(r"(?:<people.zh.suspects>|\b<people.en.suspects>),? ?$").search(before)
    return not is_accused and (_HARMS.within(before) or _IS_HARMED.within(after))


def _stands_alone(text: Text, part: re.Match[str]) -> bool:
    """Whether part of a name is the person here, and not the York of "York Road" or the May of "3 May"."""
    before, after = text.cased[max(0, part.start() - 30) : part.start()], text.cased[part.end() :][:20]
    if has_chinese(part[0]):
        return len(part[0]) > 2 or chinese_names.starts_a_word(text.cased, part.start())
    if re.search(r"#\w*$", before):
        return not re.match("[a-z]", after)
    if re.search("[A-Za-z]$", before) or re.match("[A-Za-z]", after):
        return False
    if after.startswith(" you"):  # "Will you help?"
        return False
    following = re.match(r" ([A-Z][a-z]+)", after)
    is_place = following and following[1].lower() in words("people.en.bodies")
    is_colour = part[0].lower() in ("white", "black") and re.match(r"(?i) (?:fe)?male| (?:wo)?man", after)
    if part[0].lower() in ("he", "an", "do", "to", "you", "man"):
        return pattern(r"(?i)\b<people.en.titles>\.? $").search(before) is not None
    return " " in part[0] or not (is_place or is_colour or re.search(r"(?:\b(?:in|at|near)|\d) $", before))
