"""Listening for a table's browsers."""

import socket
import webbrowser
from contextlib import closing, suppress
from ipaddress import ip_address
from threading import Thread
from typing import Final

import uvicorn

from crawler.base.errors import Refusal
from crawler.web.guard import Guard
from crawler.web.routes import Routes
from crawler.web.table import Table

_USUAL_PORT: Final = 8642


class Server:
    """It listens from the moment that it is made, so its links can be given out at once."""

    def __init__(self, table: Table, host: str, port: int | None) -> None:
        self._table, routes = table, Routes(table)
        self._socket = _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        self.is_shared = not ip_address(address).is_loopback
        self._app = Guard(routes.app, host, self.is_shared)
        name = _own_address() if ip_address(address).is_unspecified else address
        root = f"http://{f'[{name}]' if ':' in name else name}:{port}"
        self.url, self.players_url = f"{root}/{routes.token}/", f"{root}/{routes.players_token}/"

    def run(self, opens_browser: bool) -> None:
        if opens_browser:  # a browser that runs in the terminal would wait for us, and we for it
            Thread(target=webbrowser.open, args=[self.url], daemon=True).start()
        config = uvicorn.Config(
            self._app, log_level="error", lifespan="off", ws="none", server_header=False
        )
        with closing(self._table):
            uvicorn.Server(config).run([self._socket])


def _listen(host: str, port: int | None) -> socket.socket:
    if port is None:
        with suppress(Refusal):
            return _listen(host, _USUAL_PORT)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listening = socket.create_server((host or "127.0.0.1", port or 0), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        raise Refusal(f"Cannot listen on {host}, port {port or 0}: {error}") from None
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
    return listening


def _own_address() -> str:
    """This machine's address on its network. Aiming a datagram socket sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as aimed:
        aimed.connect(("192.0.2.1", 9))  # an address that is set aside for examples
        return str(aimed.getsockname()[0])
    return "127.0.0.1"
