"""Start Streamlit with streamlit_config.toml, which it would not find by itself."""

import argparse
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route
from streamlit.runtime.pages_manager import PagesManager

from appealcast.core.paths import ROOT
from appealcast.dashboard import resources


def read_config() -> dict[str, Any]:
    sections = tomllib.loads((ROOT / "streamlit_config.toml").read_text(encoding="utf-8"))
    return {
        f"{section}.{name}": value for section, table in sections.items() for name, value in table.items()
    }


def _plotly_script(request: Request) -> FileResponse:
    return FileResponse(str(files("plotly") / "package_data" / "plotly.min.js"), media_type="text/javascript")


def serve(args: argparse.Namespace) -> None:
    resources.configure(args.workspace, args.device, args.encoder)
    config = read_config()
    if args.port is not None:
        config["server.port"] = args.port

    @asynccontextmanager
    async def lifespan(app: st.App) -> AsyncIterator[None]:
        resources.load_in_background()
        if not args.no_browser:
            url = f"http://localhost:{st.get_option('server.port')}"
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        yield

    # Or a first visit by a deep link would be served from pages/ as from Streamlit's legacy layout.
    PagesManager.uses_pages_directory = False
    routes = [Route("/vendor/plotly.min.js", _plotly_script)]
    st.App(ROOT / "dashboard" / "app.py", lifespan=lifespan, routes=routes).run(config=config)
