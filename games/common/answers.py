"""A form's own page as the answer to it, so that nothing typed is lost."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import render

from .refusals import Refused


def answer(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: Refused | None
) -> HttpResponse:
    """The template shows a refusal beside the control whose `action` was sent."""
    shown = {"refusal": refusal, "action": request.POST.get("action", "")}
    response = render(request, template, context | shown, status=refusal.status if refusal else 200)
    if refusal and refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response


def form_token(request: HttpRequest) -> str:
    """What tells one served form from every other. Empty for a program that sends its CSRF cookie's value."""
    token = request.POST.get("csrfmiddlewaretoken", "")
    return token if len(token) == CSRF_TOKEN_LENGTH else ""
