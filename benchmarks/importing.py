"""Time and peak memory of `appealcast import` on a large synthetic corpus.

python -m benchmarks.importing [--rows 15000000] [--format parquet csv jsonl]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl

from appealcast.core.corpus.tables import TIME

START_MS = 1_735_689_600_000
ROWS, POSTS, ACCOUNTS = 15_000_000, 120_000, 6_000_000  # the size of Weibo2016


def write_corpus(folder: Path, rows: int, file_format: str) -> None:
    """Rows in random order, with ids as long as Weibo's: the hard case for sorting and for memory."""
    post_count, account_count = POSTS * rows // ROWS, ACCOUNTS * rows // ROWS
    random = np.random.default_rng(0)
    posted = START_MS + random.integers(0, 365 * 86_400, post_count) * 1000
    post = random.integers(0, post_count, rows)

    def ids(numbers: np.ndarray, first: int) -> pl.Series:
        return pl.Series(numbers + first).cast(pl.String)

    posts = {
        "post_id": ids(np.arange(post_count), 5 * 10**15),
        "account_id": ids(random.integers(0, 500, post_count), 10**9),
        "posted_at": pl.Series(posted).cast(TIME),
        "text": "A fictional notice.",
    }
    interactions = {
        "post_id": ids(post, 5 * 10**15),
        "account_id": ids(random.integers(0, account_count, rows), 10**9),
        "kind": "repost",
        "at": pl.Series(posted[post] + random.integers(0, 86_400, rows) * 1000).cast(TIME),
        "via_account_id": ids(random.integers(0, account_count, rows), 10**9).set(
            pl.Series(post % 3 > 0), None
        ),
    }
    for name, columns in (("posts", posts), ("interactions", interactions)):
        write = getattr(pl.DataFrame(columns), f"write_{file_format.replace('jsonl', 'ndjson')}")
        write(folder / f"{name}.{file_format}")


def measure(command: list[str]) -> str:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    totals = process.stdout.readlines()[-1].strip() if process.stdout else ""
    _, _, usage = os.wait4(process.pid, 0)
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    return f"{seconds:5.1f} s, {cpu:5.1f} s of CPU, {usage.ru_maxrss * 1024 / 1e9:.1f} GB  {totals}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=ROWS, help="posts and accounts scale with it")
    parser.add_argument("--format", nargs="+", default=["parquet", "csv", "jsonl"])
    parser.add_argument("--write-to", type=Path, help="only write the corpus, to this folder")
    args = parser.parse_args()
    for file_format in args.format:
        if args.write_to:
            write_corpus(args.write_to, args.rows, file_format)
            continue
        with tempfile.TemporaryDirectory() as folder:
            # In a process of its own, or the import would inherit its peak memory.
            write = ["--rows", str(args.rows), "--format", file_format, "--write-to", folder]
            subprocess.run([sys.executable, "-m", "benchmarks.importing", *write], check=True)
            command = [sys.executable, "-m", "appealcast.core.cli", "import", folder, "--json"]
            for run in ("first", "again"):
                print(f"{file_format:8}{run:6}", measure([*command, "--workspace", f"{folder}/workspace"]))


if __name__ == "__main__":
    main()
