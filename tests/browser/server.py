import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serving(workspace_folder: object, *options: str, port: int | None = None, **popen: Any) -> Iterator[str]:
    """The URL of `appealcast serve` on this folder."""
    port = port or free_port()
    command = [sys.executable, "-m", "appealcast.core.cli", "serve", "--no-browser", "--port", str(port)]
    server = subprocess.Popen([*command, "--workspace", str(workspace_folder), *options], **popen)
    try:
        deadline = time.monotonic() + 90
        while True:
            assert server.poll() is None, "The dashboard stopped."
            assert time.monotonic() < deadline, "The dashboard did not start."
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.kill()
        server.wait()
