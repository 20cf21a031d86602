from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.common.refusals import Refused

from . import services
from .auth import account_required
from .forms import DeleteForm, EmailForm, SignUpForm, TokenForm
from .limits import address_of, spend
from .models import Player


@require_POST
def become_guest(request: HttpRequest) -> HttpResponse:
    """A socket can't set a cookie, so a page calls this before it opens one."""
    services.player_or_new_guest(request)
    return HttpResponse(status=204)


def sign_up(request: HttpRequest) -> HttpResponse:
    current = services.viewer(request)
    if current and not current.is_guest:
        return redirect("account")
    form = SignUpForm(request.POST or None, instance=Player.objects.get(pk=current.pk) if current else None)
    form.initial["username"] = ""
    if form.is_valid():
        spend("signups", address_of(request))
        player = form.save(commit=False)
        player.set_password(form.cleaned_data["password"])
        try:
            services.sign_up(player)
        except IntegrityError:
            form.add_error("username", "That name is taken.")
        else:
            login(request, player, services.BACKEND)
            messages.success(
                request, f"Welcome, {player}." + (" Your results came with you." if current else "")
            )
            onward = request.GET.get("next", "")
            return redirect(
                onward if onward[:1] == "/" and url_has_allowed_host_and_scheme(onward, None) else "/"
            )
    return render(request, "accounts/signup.html", {"form": form})


class SignIn(auth_views.LoginView):
    template_name = "accounts/login.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        spend("logins", address_of(request))
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        guest = services.viewer(self.request)
        if guest and guest.is_guest:
            services.merge_guest(Player.objects.get(pk=guest.pk), form.get_user())
        return super().form_valid(form)


class ResetPassword(auth_views.PasswordResetView):
    template_name = "accounts/form.html"
    email_template_name = "accounts/reset_email.txt"
    extra_context = {"heading": "Reset your password", "action": "Send me a link"}

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.HANOI_MAIL:
            raise Refused("no_mail", "This server sends no mail. Ask its host to reset your password.", 404)
        if request.method == "POST":
            spend("resets", address_of(request))
        return super().dispatch(request, *args, **kwargs)


@never_cache
@account_required
def account(request: HttpRequest, player: Player) -> HttpResponse:
    email_form = EmailForm(request.POST if "email" in request.POST else None, instance=player)
    token_form = TokenForm(request.POST if "label" in request.POST else None)
    if email_form.is_valid():
        player.save(update_fields=["email"])
        messages.success(request, "Your email address is saved.")
        return redirect("account")
    secret = (
        services.create_token(player, token_form.cleaned_data["label"]) if token_form.is_valid() else None
    )
    context = {
        "email_form": email_form,
        "token_form": TokenForm() if secret else token_form,
        "secret": secret,
    }
    return render(request, "accounts/account.html", {**context, "tokens": player.tokens.order_by("pk")})


@require_POST
@account_required
def revoke_token(request: HttpRequest, player: Player, token_id: int) -> HttpResponse:
    services.revoke_token(get_object_or_404(player.tokens, pk=token_id))
    messages.success(request, "The token is revoked.")
    return redirect("account")


@account_required
def delete_account(request: HttpRequest, player: Player) -> HttpResponse:
    form = DeleteForm(request.POST or None)
    form.player = player
    if request.method == "POST":
        spend("logins", address_of(request))
    if form.is_valid():
        services.delete_player(player)
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("/")
    context = {
        "form": form,
        "heading": "Delete your account",
        "lead": "Your results, ratings and tokens go for good. Your past races stay, without your name.",
        "action": "Delete my account",
    }
    return render(request, "accounts/form.html", context)
