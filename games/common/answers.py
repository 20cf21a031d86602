"""A form's own page as the answer to it, so that nothing typed is lost."""

from typing import Any

from django.http import HttpRequest, HttpResponse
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
