"""Responses that may be too large to hold."""

from collections.abc import AsyncIterator, Iterator
from itertools import chain

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import re_accepts_gzip
from django.utils.text import compress_sequence

from .connections import give_back_connection

_SENT_WHOLE = 256 * 1024


def download(request: HttpRequest, pieces: Iterator[bytes], content_type: str) -> HttpResponseBase:
    """A small one is sent whole. A large one is made a piece at a time, as fast as the client reads."""
    head = bytearray()
    for piece in pieces:
        head += piece
        if len(head) > _SENT_WHOLE:
            break
    else:
        return HttpResponse(bytes(head), content_type)
    pieces = chain([bytes(head)], pieces)
    headers = {}
    # Hidden from GZipMiddleware, which would compress on the event loop, and each piece as a file of its own.
    encodings = request.META.pop("HTTP_ACCEPT_ENCODING", "")
    if content_type.startswith("text/") and re_accepts_gzip.search(encodings):
        pieces = compress_sequence(pieces)
        headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return StreamingHttpResponse(_made_in_a_thread(pieces), content_type, headers=headers)


async def _made_in_a_thread(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would gather a plain iterator whole."""
    while (piece := await sync_to_async(_next_piece)(pieces)) is not None:
        yield piece


def _next_piece(pieces: Iterator[bytes]) -> bytes | None:
    try:
        return next(pieces, None)
    finally:
        give_back_connection()  # The client may take its time over this piece.
