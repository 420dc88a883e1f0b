"""Where the server listens."""

import errno
import os
import socket
from ipaddress import ip_address

from appealcast.core.messages import InputError

DEFAULT_PORT = 8501
_PORTS_TRIED = 100


def is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:  # any other name may come to mean another interface
        return address == "localhost"


def choose_port(address: str, wanted: int | None) -> int:
    """The one wanted, or else the first that is free."""
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if wanted is None else [wanted]
    for port in ports:
        try:
            return _try_port(address, port)
        except (OSError, OverflowError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise InputError("team.cannot_listen", address=address, port=port, cause=error) from error
    raise InputError("team.port_in_use", port=ports[0])


def _try_port(address: str, port: int) -> int:
    with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
        if os.name != "nt":  # as Streamlit binds, so that a port only just given up counts as free
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((address, port))
        return int(probe.getsockname()[1])
