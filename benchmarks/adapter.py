"""What each shortcut in the Daphne adapter saves: an echo loop with all of them, and with each left out."""

import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from statistics import median
from typing import Any

from websockets.sync.client import ClientConnection, connect

from tests.harness.server import Server
from tests.harness.services import free_port, is_listening, wait_for

from .report import figure

_VARIANTS = (
    "every shortcut",
    "Twisted's write",
    "autobahn's frames",
    "autobahn's options",
    "autobahn's reading",
)
_SOCKETS, _ROUNDS, _TURNS = 40, 25, 7


async def _echo(scope: Any, receive: Any, send: Any) -> None:
    """It answers "cpu" with this process's processor time, which is finer than the system's count."""
    await receive()
    await send({"type": "websocket.accept"})
    while text := (await receive()).get("text"):
        await send({"type": "websocket.send", "text": str(time.process_time()) if text == "cpu" else text})


def _serve(variant: str, port: int) -> None:
    import django

    django.setup()
    from hanoi_site.server import daphne_server, daphne_socket

    lean: Any = daphne_socket.LeanSocket
    stock = lean.__base__
    if variant == "Twisted's write":
        lean.send_frame = lambda self, frame: self.transport.write(frame)
    elif variant == "autobahn's frames":
        lean.serverSend = stock.serverSend
    elif variant == "autobahn's options":
        lean.CONFIG_ATTRS = stock.CONFIG_ATTRS
    elif variant == "autobahn's reading":
        lean.dataReceived = stock.dataReceived
    daphne_server.serve(_echo, socket.create_server(("127.0.0.1", port)))


def _cpu_us(client: ClientConnection) -> float:
    client.send("cpu")
    return float(client.recv()) * 1e6


def _costs(port: int) -> tuple[float, float]:
    """Of a handshake, and of a message."""
    with ExitStack() as stack:
        url = f"ws://127.0.0.1:{port}/"
        meter = stack.enter_context(connect(url, proxy=None))
        began = _cpu_us(meter)
        clients = [stack.enter_context(connect(url, proxy=None)) for _ in range(_SOCKETS)]
        opened = _cpu_us(meter)
        for client in clients * _ROUNDS:
            client.send('{"type":"move","n":12,"from":1,"to":3}')
            client.recv()
        return (opened - began) / _SOCKETS, (_cpu_us(meter) - opened) / (_SOCKETS * _ROUNDS)


def adapter() -> None:
    with ExitStack() as stack:
        site = Server()
        stack.callback(site.close)
        env = site.prepared().env
        ports = {variant: free_port() for variant in _VARIANTS}
        for variant, port in ports.items():
            command = [sys.executable, "-m", "benchmarks.adapter", variant, str(port)]
            stack.callback(stack.enter_context(subprocess.Popen(command, env=env)).kill)
        wait_for(lambda: all(map(is_listening, ports.values())))
        # In turns, so that a drift in the machine's speed falls on all.
        turns = [{variant: _costs(port) for variant, port in ports.items()} for _ in range(_TURNS)]
    for variant in _VARIANTS:
        figure(f"CPU a handshake, with {variant}", median(turn[variant][0] for turn in turns), "µs")
        figure(f"CPU a message, with {variant}", median(turn[variant][1] for turn in turns), "µs")


if __name__ == "__main__":
    _serve(sys.argv[1], int(sys.argv[2]))
