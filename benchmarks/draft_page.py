"""The Draft page in a real browser: launch to first page and first forecast, and typing to new curve."""

import argparse
import asyncio
import random
import shutil
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.async_api import Browser, Page, async_playwright

from appealcast.dashboard.components.editor import DEBOUNCE_MS
from tests.browser.server import serving

NOTICE = (
    "【悬赏通告】3月12日晚，长沙市岳麓区发生一起抢劫案。犯罪嫌疑人陈某峰，身高约175厘米，体型偏瘦，左眉有疤，"
    "身穿黑色夹克、蓝色牛仔裤，本地口音，现在逃。对提供线索协助抓获者，奖励人民币5万元。发现后请勿靠近，"
    "立即拨打110。#平安长沙# 请大家转发"
)
# Sets the text as a keystroke would, and answers when the frame after the curve's redraw has been painted.
EDIT = """text => new Promise(resolve => {
    const area = document.querySelector('.notice-editor textarea');
    const chart = document.querySelector('.st-key-curve .live-chart');
    const start = performance.now();
    setTimeout(() => resolve(null), 10000);
    const painted = () => resolve(performance.now() - start);
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(painted));
    }).observe(chart, {subtree: true, attributeFilter: ['d']});
    area.value = text;
    area.dispatchEvent(new InputEvent('input'));
})"""


async def officer(browser: Browser, url: str, launched: float | None = None) -> Page:
    page = await browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(120_000)
    await page.goto(url)
    await page.locator(".st-key-draft_usual_reposts input").wait_for()
    if launched:
        print(f"first page: {time.perf_counter() - launched:.1f} s")
    await page.locator(".st-key-draft_usual_reposts input").fill("6")
    await page.locator(".notice-editor textarea").fill(NOTICE)
    await page.locator(".st-key-curve .trace").first.wait_for(state="attached")
    if launched:
        print(f"first forecast: {time.perf_counter() - launched:.1f} s")
    return page


async def edits(page: Page, count: int, pause: tuple[float, float], seed: int) -> list[float]:
    chance, waits = random.Random(seed), []
    for _ in range(count):
        await asyncio.sleep(chance.uniform(*pause))
        # New each time, so that no cache answers; 150 characters.
        ending = "".join(chance.choices("春夏秋冬东南西北山水风雨街路桥楼园站市场", k=150 - len(NOTICE)))
        wait = await page.evaluate(EDIT, NOTICE + ending)
        assert wait is not None, "The curve was not redrawn."
        waits.append(wait - DEBOUNCE_MS)
    return waits


async def measure(folder: Path, people: int, count: int) -> None:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        launched = time.perf_counter()
        with serving(folder) as url:
            pages = [await officer(browser, url, launched)]
            pages += [await officer(browser, url) for _ in range(people - 1)]
            pause = (1.0, 3.0) if people > 1 else (0.5, 0.8)
            waits = await asyncio.gather(
                *(edits(page, count, pause, seed) for seed, page in enumerate(pages))
            )
    median, p95 = np.percentile(np.concatenate(waits), [50, 95])
    print(f"{people} typing, beyond the debounce: median {median:.0f} ms, p95 {p95:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workspace", type=Path, help="a copy of it is served; default: an empty one")
    parser.add_argument("--people", type=int, default=1)
    parser.add_argument("--edits", type=int, default=40, help="by each")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if args.workspace:
            shutil.copytree(args.workspace, folder, dirs_exist_ok=True)
        asyncio.run(measure(Path(folder), args.people, args.edits))


if __name__ == "__main__":
    main()
