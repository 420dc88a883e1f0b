"""Each command's seconds and peak memory on the simulated network, at sizes ten times apart.

The text encoder is left out: it costs the same for every post, and would hide the rest.
"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

from appealcast.core.corpus.simulator import simulate
from appealcast.core.corpus.tables import TABLES
from benchmarks.common import print_table, timed


def costs(reposts: int, folder: Path) -> Iterator[tuple[str, str]]:
    corpus, source = simulate(reposts=reposts), folder / "corpus"
    source.mkdir()
    for name in TABLES:
        getattr(corpus, name).write_parquet(source / f"{name}.parquet")
    yield "posts", f"{corpus.posts.height:,}"
    corpus.posts.tail(corpus.posts.height // 5).write_parquet(latest := folder / "latest.parquet")
    corpus.posts.tail(100).write_parquet(hundred := folder / "hundred.parquet")
    workspace, no_encoder = ("--workspace", folder / "workspace"), ("--encoder", "none")
    observed = ("--observed", source / "interactions.parquet", "--after", "1h")
    yield "`import`", timed("import", source, *workspace)
    yield "`train`", timed("train", *workspace, *no_encoder)
    yield "`forecast`, the latest fifth", timed("forecast", latest, *workspace, *no_encoder)
    yield "the same, `--after 1h`", timed("forecast", latest, *observed, *workspace, *no_encoder)
    yield "`audience`, 100 posts", timed("audience", hundred, *workspace, *no_encoder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reposts", type=int, nargs="+", default=[12_000, 120_000])
    sizes = parser.parse_args().reposts
    table: dict[str, list[str]] = {}
    for reposts in sizes:
        with tempfile.TemporaryDirectory() as folder:
            for step, cost in costs(reposts, Path(folder)):
                table.setdefault(step, []).append(cost)
    print_table(["reposts", *(f"{size:,}" for size in sizes)], ([step, *row] for step, row in table.items()))


if __name__ == "__main__":
    main()
