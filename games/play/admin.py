"""The review queue."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.common.formats import clock

from . import results
from .models import Submission

_FACTS = ("replay", "account", "challenge", "moves", "time", "status", "reason", "created_at")


@admin.register(Submission)
class SubmissionAdmin(admin.ModelAdmin[Submission]):
    list_display = ("id", *_FACTS)
    list_filter = ["status", "is_live"]
    search_fields = ["=player__username", "=challenge__slug"]
    fields = readonly_fields = _FACTS
    actions = ["approve", "disqualify", "restore"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        return super().get_queryset(request).select_related("player", "challenge").defer("log", "times")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Submission | None = None) -> bool:
        return False

    def replay(self, submission: Submission) -> str:
        return format_html('<a href="{}">Watch</a>', submission.get_absolute_url())

    def account(self, submission: Submission) -> str:
        url = reverse("admin:accounts_player_change", args=[submission.player_id])
        return format_html('<a href="{}">{}</a>', url, submission.player.username)

    def time(self, submission: Submission) -> str:
        return clock(submission.time_ms)

    @admin.action(description="Approve: put held runs on the live board", permissions=["change"])
    def approve(self, request: HttpRequest, queryset: QuerySet[Submission]) -> None:
        self.review(request, queryset.filter(status="held"), Submission.Status.ACCEPTED, "Approved")

    @admin.action(description="Disqualify: take off boards and out of ratings", permissions=["change"])
    def disqualify(self, request: HttpRequest, queryset: QuerySet[Submission]) -> None:
        self.review(
            request, queryset.exclude(status="disqualified"), Submission.Status.DISQUALIFIED, "Disqualified"
        )

    @admin.action(description="Restore disqualified runs", permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[Submission]) -> None:
        self.review(request, queryset.filter(status="disqualified"), Submission.Status.ACCEPTED, "Restored")

    def review(
        self, request: HttpRequest, chosen: QuerySet[Submission], status: Submission.Status, verb: str
    ) -> None:
        for submission in chosen:
            results.review(submission, status)
            self.log_change(request, submission, f"{verb}.")
        self.message_user(request, f"{verb}: {len(chosen)}.")
