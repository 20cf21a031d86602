"""A visitor with cookies, or a program with a token."""

import http.client
import json
import re
import secrets
from contextlib import closing
from http.cookies import SimpleCookie
from typing import Any, NamedTuple, Self
from urllib.parse import urlencode

PASSWORD = "three pegs and a plan"


class Response(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)


class Client:
    def __init__(self, url: str, token: str = "") -> None:
        self.url, self.token, self.name = url, token, ""
        self.cookies = {"csrftoken": secrets.token_hex(16)}

    @property
    def headers(self) -> dict[str, str]:
        if self.token:
            return {"Authorization": f"Bearer {self.token}"}
        return {"Cookie": "; ".join(map("=".join, self.cookies.items())), "Origin": self.url}

    def socket_url(self, path: str) -> str:
        return self.url.replace("http", "ws", 1) + path

    def request(
        self, method: str, path: str, body: Any = None, headers: dict[str, str] | None = None
    ) -> Response:
        with closing(http.client.HTTPConnection(self.url.partition("//")[2], timeout=120)) as connection:
            sent = self.headers | {"X-CSRFToken": self.cookies["csrftoken"]} | (headers or {})
            connection.request(method, path, body, sent)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(cookie).items()}
            return Response(response.status, response.headers, response.read())

    def get(self, path: str) -> Response:
        return self.request("GET", path)

    def form(self, path: str, **fields: Any) -> Response:
        return self.request(
            "POST", path, urlencode(fields), {"Content-Type": "application/x-www-form-urlencoded"}
        )

    def post(self, path: str, body: Any) -> Response:
        return self.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})

    def submit(self, slug: str, log: str | bytes, key: str = "") -> Response:
        headers = {"Content-Type": "text/plain", "Idempotency-Key": key}
        return self.request("POST", f"/api/v1/puzzles/{slug}/submissions", log, headers)

    def as_guest(self) -> Self:
        assert self.form("/account/guest/").status == 204
        return self

    def signed_up(self, name: str = "") -> Self:
        self.name = name or f"p{secrets.token_hex(4)}"
        response = self.form("/account/signup/", username=self.name, password=PASSWORD)
        assert response.status == 302, response
        return self

    def program(self) -> "Client":
        """A client with a new token of this player's."""
        found = re.search(r"hanoi_[\w-]{40,}", self.form("/account/", label="program").body.decode())
        assert found
        program = Client(self.url, found[0])
        program.name = self.name
        return program

    def open_room(self, puzzle: str, **fields: Any) -> str:
        response = self.form("/races/new/", puzzle=puzzle, **fields)
        assert response.status == 302, response
        return response.headers["Location"].split("/")[2]
