import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.server import serving

expect.set_options(timeout=90_000)


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "The browser tests need chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("shared")


@pytest.fixture(scope="session")
def shared_url(shared_folder):
    """One server for the tests that import nothing, so that its models are loaded once."""
    with serving(shared_folder, "--encoder", "none") as url:
        yield url


@pytest.fixture
def visit(browser):
    """`visit(url)` opens a page as a new visitor. The test fails if a request tries to leave loopback."""
    contexts, outside = [], []

    def leaves_loopback(url):
        return urlsplit(url).hostname not in ("127.0.0.1", "localhost", None)

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    def open_page(url, locale="en-GB"):
        context = browser.new_context(viewport={"width": 1366, "height": 768}, locale=locale)
        context.set_default_timeout(90_000)
        context.route(leaves_loopback, refuse)
        contexts.append(context)
        page = context.new_page()
        page.on("websocket", lambda socket: leaves_loopback(socket.url) and outside.append(socket.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert outside == []
