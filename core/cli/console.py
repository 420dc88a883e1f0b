"""The options and output that commands share."""

import argparse
import json
import os
import sys
from collections.abc import Mapping

from appealcast.core.messages import LANGUAGES, say


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON Lines and nothing else")


def add_language_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="of the report and of errors")


def add_model_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--device", choices=["auto", "cpu", "cuda"], default="auto", help="auto takes a GPU if there is one"
    )
    parser.add_argument(
        "--encoder",
        default=os.environ.get("APPEALCAST_ENCODER"),
        metavar="NAME_OR_DIR",
        help="a transformers text encoder, or `none` (default: $APPEALCAST_ENCODER, or multilingual MiniLM)",
    )


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record, allow_nan=False))


class ConsoleProgress:
    """Progress on standard error: a line for each tenth of a stage."""

    def __init__(self) -> None:
        self._shown = ("", -1)

    def __call__(self, stage: str, done: float) -> None:
        tenth = (stage, int(done * 10))
        if tenth != self._shown:
            self._shown = tenth
            print(f"{say(stage)}: {done:.0%}", file=sys.stderr, flush=True)
