"""Fill a new workspace with a simulated police network."""

import argparse

from appealcast.core.cli.console import ConsoleProgress, add_json_option, print_json
from appealcast.core.messages import InputError, say
from appealcast.core.training.demo import REPOSTS, build_demo

FEWEST, MOST = 100, 15_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--reposts", type=int, default=REPOSTS, help=f"its size (default: {REPOSTS})")
    parser.add_argument("--seed", type=int, default=0)
    add_json_option(parser)


def run(args: argparse.Namespace) -> None:
    if not FEWEST <= args.reposts <= MOST or args.seed < 0:
        raise InputError("audience.demo.bad_size", fewest=FEWEST, most=f"{MOST:,}")
    build_demo(args.workspace, args.seed, args.reposts, ConsoleProgress())
    totals = args.workspace.totals()
    if args.json:
        print_json({**totals, "simulated": True})
    else:
        print(say("app.simulated"))
        print(say("audience.demo.ready", folder=args.workspace.folder, posts=f"{totals['posts']:,}"))
