"""What saving a draft adds to a keystroke, alone and with ten people typing.

python -m benchmarks.autosave
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import numpy as np

from appealcast.core.desk.store import Desk
from appealcast.core.forecast.draft import Draft

SAVED_NOTICES, KEYSTROKES, PAUSE = 1000, 100, 0.05
TEXT = "虚构的通告正文。" * 60


def type_notice(desk: Desk, user: str) -> list[float]:
    notice_id, seconds = None, []
    for typed in range(KEYSTROKES):
        started = time.perf_counter()
        desk.find(notice_id, user)  # the page first looks for changes made elsewhere
        notice_id = desk.save(notice_id, user, Draft(TEXT + "字" * typed, datetime.now(UTC)), "tab").id
        seconds.append(time.perf_counter() - started)
        time.sleep(PAUSE)
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(Path(folder))
        for _ in range(SAVED_NOTICES):
            desk.save(None, None, Draft(TEXT, datetime.now(UTC)))
        for people in (1, 10):
            with ThreadPoolExecutor(people) as pool:
                seconds = list(pool.map(partial(type_notice, desk), map(str, range(people))))
            median, slow = np.percentile(seconds, [50, 95]) * 1000
            print(f"{people:2} typing: median {median:.2f} ms, 95th percentile {slow:.2f} ms")
        desk.close()


if __name__ == "__main__":
    main()
