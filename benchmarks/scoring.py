"""Whole forecasts of observed cascades in bulk: reading the text, every model, the range and the reasons."""

import time

from appealcast.core.cli.train import training_run
from benchmarks.common import parser_for, trained


def main() -> None:
    args = parser_for(__doc__, ("ced", "twitter1516")).parse_args()
    run = training_run(args)
    for name in args.corpora:
        forecaster = trained(args, name, run)
        corpus = forecaster.corpus
        forecaster.posts(corpus.posts, are_imported=True)  # encodes the texts, and indexes the history
        start = time.perf_counter()
        forecaster.posts(corpus.posts, corpus.interactions, 1, are_imported=True)
        print(f"{name}: {corpus.posts.height / (time.perf_counter() - start):,.0f} cascades a second")


if __name__ == "__main__":
    main()
