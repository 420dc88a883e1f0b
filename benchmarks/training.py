"""`appealcast train` from nothing, with no text encoded yet: all of ced, and 2,000 posts with counts only."""

import argparse
import tempfile
from pathlib import Path

from appealcast.core.corpus.workspace import Workspace
from appealcast.core.training.starter import read_corpus
from benchmarks.common import timed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds corpora/")
    corpora = parser.parse_args().data / "corpora"
    counted = read_corpus(corpora / "weibo_official")
    latest = counted.only(counted.posts.sort("posted_at").tail(2000).with_columns(split=None))
    for name, corpus in (("2,000 posts, counts only", latest), ("ced", read_corpus(corpora / "ced"))):
        with tempfile.TemporaryDirectory() as folder:
            Workspace(Path(folder)).write_corpus(corpus)
            print(f"{name}: {timed('train', '--workspace', folder)}", flush=True)


if __name__ == "__main__":
    main()
