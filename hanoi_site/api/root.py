"""The API's root. Each app brings its routes."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from games.accounts.auth import Bearer, anyone
from games.common.refusals import Refused
from games.events import api as events
from games.races import api as races
from leaderboard import api as leaderboards

from ..errors import as_refusal, refusal_response
from . import players, puzzles, solutions


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> Any:
        schema = super().get_openapi_schema(**options)
        problem = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
        for methods in schema["paths"].values():
            for operation in methods.values():
                operation["responses"]["default"] = {"description": "Refused", "content": problem}
        return schema


api = Api(
    title="Hanoi Challenge API",
    version="1",
    description="Reading needs no token. An error is a JSON object with a `code` and a `message`.",
    auth=[Bearer(), anyone],
    docs_url=None,  # Swagger UI needs inline styles; docs.py draws the same schema.
)
for routes in (puzzles, solutions, leaderboards, players, races, events):
    api.add_router("", routes.router)


def _explain(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    assert isinstance(error, Exception)
    refusal = as_refusal(error)
    if isinstance(error, AuthenticationError):
        refusal = Refused("no_token", "Send an API token, as `Authorization: Bearer TOKEN`.", 401)
    elif isinstance(error, ValidationError):
        first = error.errors[0]
        where = next((str(part) for part in first["loc"][2:3]), str(first["loc"][-1]))
        refusal = Refused("bad_request", f"`{where}`: {first['msg']}.", 422)
    elif isinstance(error, HttpError):
        refusal = Refused("bad_request", "The body is not valid JSON.", error.status_code)
    if refusal is None:
        raise error
    return refusal_response(request, refusal)


for kind in (Exception, AuthenticationError, ValidationError, HttpError):
    api.add_exception_handler(kind, _explain)
