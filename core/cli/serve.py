"""Open the dashboard."""

import argparse
import runpy
from pathlib import Path

from appealcast.core.cli.console import add_model_options
from appealcast.core.paths import ROOT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--address", help="default: 127.0.0.1; any beyond loopback needs --sign-in")
    parser.add_argument(
        "--sign-in", type=Path, metavar="FILE", help="an OpenID Connect provider and the allowed users (TOML)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser window")
    add_model_options(parser)


def run(args: argparse.Namespace) -> None:
    args.workspace.manifest()  # a workspace that cannot be opened is reported here, not in the browser
    # By path, because the core never imports the UI.
    runpy.run_path(str(ROOT / "dashboard" / "server.py"))["serve"](args)
