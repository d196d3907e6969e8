"""Running the application."""

import socket
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from flyer_env.errors import InputError

_GRACE_SECONDS = 2


class Server(uvicorn.Server):
    """Takes its port at once, so that port 0 has an address and a port in use is a one-line fault."""

    def __init__(self, app: FastAPI, host: str, port: int, ready: Callable[[str], object]) -> None:
        is_ipv6 = ":" in host
        try:
            self._socket = socket.create_server((host, port), family=socket.AF_INET6 if is_ipv6 else socket.AF_INET)
        except OSError as error:
            raise InputError(f"cannot listen on {host} port {port}: {error.strerror}") from None
        # Connections inherit this. Without it, each answer's body waits 40 ms behind its headers.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._url = f"http://{f'[{host}]' if is_ipv6 else host}:{self._socket.getsockname()[1]}"
        self._ready, self._workers = ready, app.state.workers
        super().__init__(uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=_GRACE_SECONDS))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([self._socket])
        if self.started:
            self._ready(self._url)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._workers.close()  # first, so that a request in mid-solve is answered and not cut off
        await super().shutdown(sockets)
