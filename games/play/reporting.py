"""The page on which a player reports a run."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from games.accounts.auth import account_required
from games.accounts.models import Player
from games.common.answers import answer
from games.common.refusals import Refused

from . import policy, review
from .models import Report


class ReportForm(forms.ModelForm[Report]):
    class Meta:
        model = Report
        fields = ["note"]
        widgets = {"note": forms.Textarea({"rows": 4})}
        help_texts = {"note": "Optional. Only the admins read it."}


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def report(request: HttpRequest, player: Player, pk: int) -> HttpResponse:
    submission = policy.visible_submission(player, pk)
    earlier = submission.reports.filter(reporter=player).first()
    if not (earlier or policy.may_report(player, submission)):
        raise Refused("forbidden", "This run is your own, or is disqualified already.", 403)
    form, refusal = ReportForm(request.POST if request.method == "POST" else None), None
    if form.is_valid():
        try:
            review.report(player, submission, form.cleaned_data["note"])
        except Refused as error:
            form.add_error(None, error.message)
            refusal = error
        else:
            return redirect("report", pk)
    context = {"submission": submission, "form": form, "report": earlier}
    return answer(request, "play/report.html", context, refusal)
