"""Add files or a corpus folder to the workspace."""

import argparse
import sys
from datetime import datetime
from pathlib import Path

import polars as pl

from appealcast.core.cli.console import add_json_option, print_json
from appealcast.core.corpus import importing, levels
from appealcast.core.corpus.readers.parts import Options
from appealcast.core.corpus.readers.times import checked_zone, times
from appealcast.core.corpus.tables import TABLES
from appealcast.core.messages import InputError, say

SHOWN_REFUSALS = 20
_DAY_FIRST = {"day-first": True, "month-first": False}


def _pair(text: str) -> tuple[str, str]:
    ours, _, theirs = text.partition("=")
    if not theirs:
        raise argparse.ArgumentTypeError("write it as OURS=YOURS, such as text=Body")
    return ours.strip(), theirs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH")
    add("--account", metavar="NAME", help="the account of posts that name none (default: the file's name)")
    add("--time-zone", metavar="ZONE", help="of times that state none (default: the format's or workspace's)")
    add("--encoding", default="utf-8", help="such as gb18030 (default: utf-8)")
    add("--dates", choices=_DAY_FIRST, help="how to read 01/02/2024 when no row settles it")
    add("--counted-at", metavar="TIME", help="when the counts were read, for rows that do not say")
    add("--map", action="append", type=_pair, metavar="OURS=YOURS", help="which column is which; remembered")
    add("--table", choices=TABLES, default="posts", help="the table that --map describes (default: posts)")
    add("--dry-run", action="store_true", help="report what would change, and write nothing")
    add(
        "--refused",
        type=Path,
        metavar="FILE",
        help="write every refused row's number and reason as JSON Lines",
    )
    add("--replace-demo", action="store_true", help="remove the simulated demo data first")
    add("--undo", action="store_true", help="take back the last import")
    add_json_option(parser)


def run(args: argparse.Namespace) -> None:
    if args.undo == bool(args.paths):
        raise InputError("importing.no_paths")
    if args.undo:
        print(say("importing.undone", files=", ".join(importing.undo(args.workspace))), file=sys.stderr)
        _print_totals(args, args.workspace.totals())
        return

    plan = importing.prepare(args.workspace, args.paths, _options(args), replace_demo=args.replace_demo)
    for outcome in plan.outcomes:
        _print_outcome(outcome, args.json)
    if args.refused:
        pl.concat(
            outcome.part.refused.with_columns(file=pl.lit(outcome.part.source)) for outcome in plan.outcomes
        ).write_ndjson(args.refused)
    if not args.json:
        for use in levels.uses(plan.after(args.workspace)):
            print(f"{'+' if use.count else '-'} {say(use.key, count=f'{use.count:,}')}")
    if args.dry_run:
        after = plan.after(args.workspace)
        _print_totals(args, {name: rows.select(pl.len()).collect().item() for name, rows in after.items()})
    else:
        importing.commit(args.workspace, plan)
        _print_totals(args, args.workspace.totals())


def _options(args: argparse.Namespace) -> Options:
    return Options(
        time_zone=args.time_zone,
        encoding=args.encoding,
        account=args.account,
        day_first=_DAY_FIRST.get(args.dates),
        counted_at=_counted_at(args) if args.counted_at else None,
        choices={"*": {"table": args.table, "columns": dict(args.map)}} if args.map else {},
    )


def _counted_at(args: argparse.Namespace) -> datetime:
    zone = checked_zone(args.time_zone or args.workspace.manifest().time_zone)
    try:
        datetime.fromisoformat(args.counted_at)
    except ValueError as error:
        raise InputError("importing.bad_counted_at", value=args.counted_at) from error
    moment: datetime = times(pl.Series([args.counted_at]), zone).values.item()
    return moment


def _print_outcome(outcome: importing.Outcome, as_json: bool) -> None:
    part, counts = outcome.part, outcome.tallies
    notes = [note.said() for note in part.notes]
    if as_json:
        refusals = part.refused.head(SHOWN_REFUSALS).to_dicts()
        source = {"file": part.source, "format": part.layout, "table": part.table.name}
        print_json({**source, **counts, "refusals": refusals, "notes": notes})
    else:
        numbers = {name: f"{count:,}" for name, count in counts.items()}
        print(
            say("importing.outcome", file=part.source, format=part.layout, table=part.table.name, **numbers)
        )
        for note in notes:
            print(f"  {note}")
    for refusal in part.refusals(SHOWN_REFUSALS):
        print(f"  {refusal}", file=sys.stderr)
    if part.refused.height > SHOWN_REFUSALS:
        print(
            f"  {say('importing.more_refused', count=part.refused.height - SHOWN_REFUSALS)}", file=sys.stderr
        )


def _print_totals(args: argparse.Namespace, totals: dict[str, int]) -> None:
    if args.json:
        print_json({name: totals[name] for name in ("posts", "interactions")})
    else:
        key = "importing.would_hold" if args.dry_run else "importing.holds"
        print(say(key, **{name: f"{count:,}" for name, count in totals.items()}))
