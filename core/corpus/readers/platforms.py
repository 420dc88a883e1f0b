"""What Weibo's and X's ids and links say about a post."""

import re
import string
from datetime import UTC, datetime

_BASE62 = string.digits + string.ascii_lowercase + string.ascii_uppercase
_WEIBO_EPOCH, _X_EPOCH_MS = 515_483_463, 1_288_834_974_657


def weibo_id(bid: str) -> str | None:
    """The numeric id that a short one such as Ixtt09nJt stands for: four base-62 signs to seven digits."""
    if not re.fullmatch(r"[0-9A-Za-z]{5,12}", bid) or bid.isdigit():
        return None
    groups = [bid[max(0, end - 4) : end] for end in range(len(bid), 0, -4)]
    numbers = [
        sum(_BASE62.index(sign) * 62**power for power, sign in enumerate(group[::-1])) for group in groups
    ]
    if max(numbers) >= 10**7:
        return None
    return str(sum(number * 10 ** (7 * power) for power, number in enumerate(numbers)))


def id_in_link(link: str) -> str | None:
    """The id of the post at a Weibo, X or Facebook address, as that platform's exports give it."""
    if found := re.search(r"(?:/status(?:es)?/|/detail/|/posts/|story_fbid=)(\d+)\b", link):
        return found[1]
    found = re.search(r"weibo\.(?:com|cn)/\w+/(\w+)", link)
    return found and (weibo_id(found[1]) or found[1])


def time_in_id(post_id: str | None, platform: str | None) -> datetime | None:
    """Both platforms put the moment of posting in the high bits of an id."""
    if not post_id or not re.fullmatch(r"[0-9]{16,19}", post_id):
        return None
    if platform == "weibo" and len(post_id) == 16:
        return datetime.fromtimestamp((int(post_id) >> 22) + _WEIBO_EPOCH, UTC)
    if platform == "x":
        return datetime.fromtimestamp(((int(post_id) >> 22) + _X_EPOCH_MS) // 1000, UTC)
    return None
