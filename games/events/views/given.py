"""Reading a small form, whose refusal is shown beside its button."""

from typing import Any

from django import forms
from django.http import HttpRequest

from games.common.refusals import Refused


def given(kind: type[forms.Form], request: HttpRequest) -> dict[str, Any]:
    form = kind(request.POST)
    for errors in form.errors.values():
        raise Refused("bad_request", str(errors[0]), 422)
    return form.cleaned_data


def unknown_action() -> Refused:
    return Refused("bad_request", "This form does not say what to do.", 400)
