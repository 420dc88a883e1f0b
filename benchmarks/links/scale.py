"""GATNE-I's speed and memory on the simulated network, by default at the CasMS paper's scale.

python -m benchmarks.links.scale walks [--reposts 15000000] [--steps 30] [--walks 32768]
python -m benchmarks.links.scale audience [--reposts 15000000]

`walks` times the paper's objective. Its posts get random attributes of the real width, as reading their
texts would take longer than the run. `audience` times the product's whole fit, and then a draft.
"""

import argparse
import resource
import time
from dataclasses import replace

import numpy as np
import torch

from appealcast.core.corpus.simulator import simulate
from appealcast.core.corpus.tables import Corpus
from appealcast.core.features.describe import describe
from appealcast.core.forecast.audience.forecaster import AudienceForecaster
from appealcast.core.forecast.audience.history import History
from appealcast.core.forecast.audience.network import POST, build_graph, read_network
from appealcast.core.models.device import choose_device
from appealcast.core.models.gatne.settings import PAPER
from appealcast.core.models.gatne.training import fit
from appealcast.core.models.walks import window_mask
from appealcast.core.training.audience import fit_audience

WARM_UP = 3  # steps left out of the rate
DRAFTS = 40


def time_walks(corpus: Corpus, args: argparse.Namespace) -> None:
    device, few = choose_device(args.device), corpus.only(corpus.posts.head(50))
    width = read_network(few, History.of(few), "UTC", 0)[0].attributes[POST].shape[1]
    posts = np.random.default_rng(0).random((len(corpus.posts), width)).astype(np.float16)
    graph = build_graph(History.of(corpus), posts).to(device)
    moments = []

    def mark(done: float) -> None:
        if device.type == "cuda":
            torch.cuda.synchronize()
        moments.append(time.perf_counter())

    settings = replace(PAPER, steps=WARM_UP + args.steps, walk_batch=args.walks, learning_rate=0.003)
    settings = fit(graph, settings, progress=mark).settings
    pairs = int(window_mask(PAPER.walk_length, PAPER.window, device).sum()) * settings.walk_batch
    rate = args.steps * pairs * len(graph.relations) / (moments[-1] - moments[WARM_UP - 1])
    print(f"{graph.nodes:,} nodes on {device}: {rate / 1e6:.2f}M pairs a second")
    if device.type == "cuda":
        print(f"peak GPU memory {torch.cuda.max_memory_allocated() / 1e9:.1f} GB")


def time_audience(corpus: Corpus, args: argparse.Namespace) -> None:
    start = time.perf_counter()
    model = fit_audience(corpus, choose_device(args.device))
    assert model
    audiences = AudienceForecaster(model)
    print(
        f"fitted in {time.perf_counter() - start:.0f} s; {model.history.known(model.history.cutoff(np.inf)):,} known accounts"
    )
    drafts = corpus.posts.tail(DRAFTS).with_columns(posted_at=corpus.posts["counted_at"].max())
    took = []
    for draft in drafts.iter_slices(1):
        start = time.perf_counter()
        audiences.of(audiences.notices(describe(draft, corpus.accounts, "UTC"))[0], None)
        took.append(1000 * (time.perf_counter() - start))
    print(
        f"a draft: first {took[0]:.0f} ms, median {np.median(took):.0f}, p95 {np.quantile(took[1:], 0.95):.0f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["walks", "audience"])
    parser.add_argument("--reposts", type=int, default=15_000_000)
    parser.add_argument("--steps", type=int, default=30)
    parser.add_argument("--walks", type=int, default=32_768, help="a step and relation")
    parser.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")
    args = parser.parse_args()
    start = time.perf_counter()
    corpus = simulate(0, args.reposts)
    print(f"simulated {len(corpus.posts):,} posts in {time.perf_counter() - start:.0f} s", flush=True)
    {"walks": time_walks, "audience": time_audience}[args.what](corpus, args)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.1f} GB")


if __name__ == "__main__":
    main()
