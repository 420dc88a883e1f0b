"""`appealcast`: parse the command line and hand over to a command.

A command is a module with a docstring (its help), `add_arguments(parser)` and `run(args)`. Commands
import models inside `run`, so that help and light commands start at once.
"""

import argparse
import gc
import sys
from pathlib import Path

from appealcast.core.cli import audience, check, demo, evaluate, forecast, import_, serve, starter, train
from appealcast.core.corpus.workspace import DEFAULT_FOLDER, Workspace
from appealcast.core.messages import InputError

COMMANDS = {
    "serve": serve,
    "import": import_,
    "demo": demo,
    "train": train,
    "forecast": forecast,
    "audience": audience,
    "evaluate": evaluate,
    "check": check,
    "starter": starter,
}


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="appealcast", description="See how far a notice will spread, why, and through whom."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        command.add_argument(
            "--workspace",
            type=lambda folder: Workspace(Path(folder).expanduser().resolve()),
            default=Workspace(DEFAULT_FOLDER),
            metavar="DIR",
            help="where data and models are kept (default: ~/.appealcast/workspace)",
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def with_command_first(arguments: list[str]) -> list[str]:
    """Options may come before the command, and no command at all means `serve`."""
    for position, argument in enumerate(arguments):
        is_value = position > 0 and arguments[position - 1] in ("--workspace", "--device", "--encoder")
        if argument in COMMANDS and not is_value:
            return [argument, *arguments[:position], *arguments[position + 1 :]]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        return ["serve", *arguments]
    return arguments


def main(arguments: list[str] | None = None) -> int:
    gc.set_threshold(50_000)  # at the default, a third of start-up goes on collecting while libraries load
    args = build_parser().parse_args(with_command_first(sys.argv[1:] if arguments is None else arguments))
    try:
        args.run(args)
    except (InputError, OSError) as error:
        print(f"appealcast: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
