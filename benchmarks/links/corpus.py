"""Link prediction on a corpus folder, under the paper's protocol and for new posts.

python -m benchmarks.links.corpus random_edges --data DIR/corpora/pheme
python -m benchmarks.links.corpus new_posts --data DIR/corpora/ced [--baselines deepwalk ...]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
import torch

from appealcast.core.corpus.splits import with_split
from appealcast.core.corpus.tables import Corpus
from appealcast.core.evaluation.links.metrics import Row, rows
from appealcast.core.evaluation.links.new_posts import later_notices, new_pairs, score_pairs, scored_rows
from appealcast.core.evaluation.links.pair_trees import PairTrees
from appealcast.core.evaluation.links.random_edges import GAP_FILLING, split_edges
from appealcast.core.forecast.audience.history import History
from appealcast.core.forecast.audience.model import AudienceModel, post_topics
from appealcast.core.forecast.audience.network import POST, read_network
from appealcast.core.forecast.audience.notices import Notice
from appealcast.core.models.device import choose_device
from appealcast.core.training.audience import fit_audience
from appealcast.core.training.starter import read_corpus
from benchmarks.links.models import GATNES, MODELS, Tally, add_options, fit_model

# As in `evaluate`, trained for longer.
CORPUS_GATNES = {
    **GATNES,
    "gatne_i_supervised": replace(GAP_FILLING, steps=600),
    "gatne_t_supervised": replace(GAP_FILLING, steps=600, inductive=False),
}


def random_edges(corpus: Corpus, args: argparse.Namespace, seed: int) -> Iterator[Row]:
    graph = read_network(corpus, History.of(corpus), "UTC", seed)[0].to(choose_device(args.device))
    split = split_edges(graph, seed)
    for model in args.models:
        scorer = None if model == "xgboost" else fit_model(model, split.train, seed, CORPUS_GATNES)
        for name, part in getattr(split, args.split).items():
            if scorer:
                scores = scorer(name, part.pairs)
            else:
                trees = PairTrees(split.train, name, seed)
                scores = trees.score(*trees.ends(part.pairs))
            yield from rows(f"link_{name}", part.labels, {model: scores.cpu()})


def stand_ins(model: AudienceModel, notices: Sequence[Notice]) -> np.ndarray:
    """For models that cannot score a new node: the past post nearest in topic, its author's first."""
    topics, post = post_topics(model.graph), model.history.post
    nearest = [np.argmax(topics @ each.topics + 2 * (post["author"] == each.author)) for each in notices]
    return model.graph.types[POST].start + np.array(nearest)


def new_posts(corpus: Corpus, args: argparse.Namespace, seed: int) -> Iterator[Row]:
    posts = with_split(corpus.posts)
    learnt = ["train"] if args.split == "valid" else ["train", "valid"]
    earlier, later = (
        corpus.only(posts.filter(pl.col("split").is_in(part))) for part in (learnt, [args.split])
    )
    model = fit_audience(earlier, choose_device(args.device), seed)
    assert model
    notices = later_notices(model, later, "UTC")
    scored = score_pairs(model, notices, new_pairs(model.history, later, notices, seed), seed)
    ends = np.stack([scored["account"].to_numpy(), stand_ins(model, notices)[scored["post"].to_numpy()]])
    graph = model.graph.before(min(notice.at for notice in notices))
    for name in args.baselines:
        scorer, scores = fit_model(name, graph, seed), np.zeros(len(scored))
        for kind in scored["kind"].unique():
            chosen = (scored["kind"] == kind).to_numpy()
            scores[chosen] = scorer(kind, torch.tensor(ends[:, chosen], device=graph.device)).cpu()
        scored = scored.with_columns(pl.Series(name, scores))
    yield from scored_rows(scored)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("protocol", choices=["random_edges", "new_posts"])
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--baselines", nargs="*", choices=MODELS, default=[], help="to add to new_posts")
    add_options(parser, ("xgboost", *MODELS))
    args = parser.parse_args()
    protocol, corpus = (
        {"random_edges": random_edges, "new_posts": new_posts}[args.protocol],
        read_corpus(args.data),
    )
    tallies: dict[str, Tally] = defaultdict(Tally)
    for seed in range(args.seeds):
        for row in protocol(corpus, args, seed):
            tallies["{task:<17} {model:<20}".format(**row)].add({str(row["metric"]): float(row["value"])})
    for name, tally in sorted(tallies.items()):
        print(args.data.name, name, tally)


if __name__ == "__main__":
    main()
