"""The admin of players, whose changes reach into every app."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.accounts.models import Player

from . import player_changes


@admin.register(Player)
class PlayerAdmin(UserAdmin[Any]):
    list_display = ["username", "is_active", "is_bot", "is_staff", "date_joined"]
    list_filter = ["is_active", "is_guest", "is_bot", "is_staff", "groups"]
    search_fields = ["username", "email"]
    actions = ["ban", "lift_ban"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "is_bot", "is_hidden", "is_active"]}),
        ("Rights", {"fields": ["is_staff", "is_superuser", "groups"]}),
    ]

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        player_changes.save_player(obj)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        if not add and "username" in form.changed_data:
            return f"Renamed from {form.initial['username']}. Changed: {', '.join(form.changed_data)}."
        return super().construct_change_message(request, form, formsets, add)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Results can't be deleted one by one, but they go with their player.
        listed, counts, _, protected = super().get_deleted_objects(objs, request)
        return listed, counts, set(), protected

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        player_changes.delete_player(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            player_changes.delete_player(player)

    @admin.action(description="Ban: sign out, and take off boards and ratings", permissions=["change"])
    def ban(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self.set_active(request, queryset.exclude(username=request.user.get_username()), is_active=False)

    @admin.action(description="Lift the ban", permissions=["change"])
    def lift_ban(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        self.set_active(request, queryset, is_active=True)

    def set_active(self, request: HttpRequest, players: QuerySet[Player], is_active: bool) -> None:
        for player in players:
            player.is_active = is_active
            player_changes.save_player(player)
            self.log_change(request, player, "Ban lifted." if is_active else "Banned.")
