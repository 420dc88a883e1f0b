"""What the forecast benchmarks share: the corpora, their trained models, and Markdown tables."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from appealcast.core.cli.train import add_run_options
from appealcast.core.corpus.splits import trainable
from appealcast.core.evaluation.metrics import paired_interval
from appealcast.core.features.timeline import Floats
from appealcast.core.forecast.forecaster import Forecaster, load_starter
from appealcast.core.forecast.model import Model
from appealcast.core.training.fit import Run
from appealcast.core.training.own import fit_own
from appealcast.core.training.starter import read_corpus

CORPORA = ("weibo_official", "police_uk", "ced", "twitter1516", "pheme", "weibo_covid")
ZONES = {"police_uk": "Europe/London"}


def parser_for(description: str | None, corpora: Sequence[str] = CORPORA) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds corpora/")
    parser.add_argument("--work", type=Path, default=Path("build/models"), help="kept between runs")
    parser.add_argument("--corpora", nargs="+", default=corpora)
    add_run_options(parser)
    return parser


def trained(args: argparse.Namespace, name: str, run: Run) -> Forecaster:
    """With the forecast model that `appealcast train` would fit, kept in `--work` for the next benchmark."""
    corpus, starter = read_corpus(args.data / "corpora" / name), load_starter(run.device)
    cache, folder = args.work / name / "cache", args.work / name / f"seed-{run.seed}"
    if not folder.exists():
        model = fit_own(corpus.only(trainable(corpus.posts)), "UTC", starter, run, cache)
        folder.mkdir(parents=True)
        model.save(folder)
    return Forecaster(corpus, "UTC", starter, Model.load(folder, run.device), run.encoder, cache)


def timed(*command: object) -> str:
    """The seconds and peak memory of an `appealcast` command, from its launch."""
    start = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, "-m", "appealcast.core.cli", *map(str, command)], stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, f"{command[0]} failed."
    return f"{time.perf_counter() - start:.0f} s, {usage.ru_maxrss / 2**20:.1f} GB"


def gap(errors: Floats, others: Floats) -> str:
    return "{:+.3f} to {:+.3f}".format(*paired_interval(errors, others))


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for row in rows:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
