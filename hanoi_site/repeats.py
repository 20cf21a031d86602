"""A form that is sent twice is handled once, and both requests get the one answer.

Each page that is served has a CSRF token of its own, so the same token with the same fields is the same form. Only
redirects are kept: a form that was refused has changed nothing, and may be tried again.
"""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.common import sql
from games.common.answers import form_token
from games.common.connections import give_back_connection
from games.common.models import SentForm
from games.common.refusals import cannot_store
from games.common.transactions import locked

from .errors import refusal_response

logger = logging.getLogger(__name__)

_LONGEST_WAIT = timedelta(seconds=60)  # After that, the first request is taken to have died with its process.
_KEPT_FOR = timedelta(seconds=3)  # Someone who goes back and sends the form again later means it.


class RepeatMiddleware:
    """It stands outside the session and CSRF middleware, so that a repeated sign-up gets their cookies too."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if not _is_from_a_page(request):
            return self.get_response(request)
        key = _key(request, request.COOKIES[settings.CSRF_COOKIE_NAME])
        try:
            earlier = _claim_or_await(key)
        except Error as error:
            logger.error("The database failed: %s", error)
            return refusal_response(request, cannot_store())
        if earlier:
            return _replayed(earlier)
        response = self.get_response(request)
        try:
            _remember(request, key, response)
        except Error as error:
            logger.warning("A form's answer could not be kept for a repeat: %s", error)
        return response


def _is_from_a_page(request: HttpRequest) -> bool:
    is_form = request.method == "POST" and not request.path.startswith("/api/")
    if not (is_form and settings.CSRF_COOKIE_NAME in request.COOKIES):
        return False
    return bool(form_token(request))


def _key(request: HttpRequest, csrf_cookie: str) -> str:
    """The cookie ties it to one browser, so another site can't have its own sign-in replayed there."""
    files = [(name, file.name, file.size) for name, each in request.FILES.lists() for file in each]
    sent = repr((csrf_cookie, request.get_full_path(), list(request.POST.lists()), files))
    return salted_hmac("sent form", sent, algorithm="sha256").hexdigest()


def _claim_or_await(key: str) -> Any:
    """The first request's answer, or None if this is the first."""
    while True:
        now = timezone.now()
        earlier = sql.first(SentForm, "key = %s AND expires_at > %s", key, now)
        if earlier is None:
            claim = "INSERT INTO common_sentform (key, expires_at) VALUES (%s, %s) ON CONFLICT DO NOTHING"
            with locked():
                sql.execute("DELETE FROM common_sentform WHERE expires_at <= %s", now)
                if sql.execute(claim, key, now + _LONGEST_WAIT):
                    return None
        elif earlier.answer:
            return earlier.answer
        give_back_connection()
        time.sleep(0.1)


def _remember(request: HttpRequest, key: str, response: HttpResponse) -> None:
    with locked():
        SentForm.objects.filter(key=key).delete()
        if response.status_code != HttpResponseRedirect.status_code:
            return
        answer = {
            "to": response["Location"],
            "cookies": [each.OutputString() for each in response.cookies.values()],
        }
        # Signing in changes the cookie, and the second click may come before or after the browser has heard that.
        changed = response.cookies.get(settings.CSRF_COOKIE_NAME)
        keys = {key, _key(request, changed.value)} if changed else {key}
        expires_at = timezone.now() + _KEPT_FOR
        rows = [SentForm(key=each, answer=answer, expires_at=expires_at) for each in keys]
        SentForm.objects.bulk_create(rows, ignore_conflicts=True)


def _replayed(answer: dict[str, Any]) -> HttpResponse:
    response = HttpResponseRedirect(answer["to"], headers={"Cache-Control": "no-store"})
    for cookie in answer["cookies"]:
        response.cookies.load(cookie)
    return response
