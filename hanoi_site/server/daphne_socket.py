"""Daphne's WebSocket, taught to send a message of any size, to send it cheaply and to drop a deaf client.

Each shortcut is here for the processor time that it saves, as `python -m benchmarks adapter` measures it: with all
of them an echo takes about 200 µs and a handshake 1.7 ms. They lean on how Twisted and autobahn work inside, so
pyproject.toml bounds both to the versions tested.
"""

import struct
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

_WHOLE_TEXT, _WHOLE_BINARY = 0x81, 0x82  # A frame's first byte: RFC 6455, section 5.2.


def frame_of(payload: bytes, is_binary: bool) -> bytes:
    kind, size = _WHOLE_BINARY if is_binary else _WHOLE_TEXT, len(payload)
    if size < 126:
        return struct.pack("!BB", kind, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", kind, 126, size) + payload
    return struct.pack("!BBQ", kind, 127, size) + payload


class LeanSocket(WebSocketProtocol):  # type: ignore[misc]
    """It is also its transport's pull producer, so Twisted tells it whenever all that it wrote has gone."""

    # autobahn copies these from the factory and pretty-prints them for a debug line, logged or not.
    # Copying them in `connectionMade` instead saves 0.5 ms a handshake.
    CONFIG_ATTRS = ()

    transport: Any
    _is_behind = False  # Twisted holds bytes that the system has not taken yet.
    _sent_while_behind = 0

    def connectionMade(self) -> None:
        for name in WebSocketProtocol.CONFIG_ATTRS:
            if not hasattr(self, name):
                setattr(self, name, getattr(self.factory, name))
        self.transport.unregisterProducer()  # The HTTP channel that this connection began as.
        self.transport.registerProducer(self, False)
        super().connectionMade()

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        self.is_closed = None  # It refers back to this socket, which would then wait for a full collection.

    def dataReceived(self, data: bytes) -> None:
        # autobahn's own only adds a debug line, which it colours, logged or not. This saves 25 µs a message.
        self._dataReceived(data)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        """Not through autobahn, which holds outgoing messages to the limit for incoming ones.

        Making the frame here also saves 35 µs a message.
        """
        if self.state == self.STATE_OPEN:  # Otherwise it is closing, and the application is about to hear so.
            self.send_frame(frame_of(content if binary else content.encode(), binary))

    def send_frame(self, frame: bytes) -> None:
        if self._sent_while_behind > settings.HANOI_MAX_UNREAD_BYTES:
            self.dropConnection(abort=True)
        elif self._is_behind:
            self._sent_while_behind += len(frame)
            self.sendData(frame)
        else:
            # `write` would first ask the system when it may. Writing at once saves 60 µs a message.
            sent = self.transport.writeSomeData(frame)
            if isinstance(sent, Exception):
                self.dropConnection(abort=True)
            elif sent < len(frame):
                self.sendData(frame[sent:])

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:
        """Everything that Twisted holds comes this way: the handshake, pings and the close frame too."""
        self._is_behind = True
        super().sendData(data, *args, **kwargs)

    def resumeProducing(self) -> None:
        self._is_behind, self._sent_while_behind = False, 0
        if self.transport.disconnecting:
            self.transport.unregisterProducer()  # Twisted does not finish closing while it has a producer.

    def stopProducing(self) -> None:
        """The connection is lost, which autobahn hears for itself."""
