"""The one way that a service says no. Pages, the API and sockets each show it in their own form."""

from typing import Any


class Refused(Exception):
    def __init__(self, code: str, message: str, status: int = 409, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.status = status
        self.retry_after = retry_after

    def __reduce__(self) -> tuple[Any, ...]:
        """So that a job process can refuse."""
        return Refused, (self.code, self.message, self.status, self.retry_after)


def cannot_store() -> Refused:
    return Refused(
        "storage", "The server can't store anything just now. Try again shortly.", 503, retry_after=5
    )
