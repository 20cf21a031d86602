from django.contrib.auth import views as auth_views
from django.urls import path, reverse_lazy

from . import views

_FORM = "accounts/form.html"
_NEW_PASSWORD = {"heading": "Choose a new password", "action": "Change my password"}


def _notice(heading: str, lead: str) -> dict[str, object]:
    return {"template_name": _FORM, "extra_context": {"heading": heading, "lead": lead}}


urlpatterns = [
    path("", views.account, name="account"),
    path("guest/", views.become_guest, name="become-guest"),
    path("logout/", auth_views.LogoutView.as_view(), name="logout"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path(
        "password/",
        auth_views.PasswordChangeView.as_view(
            template_name=_FORM,
            extra_context=_NEW_PASSWORD,
            success_url=reverse_lazy("password_reset_complete"),
        ),
        name="password_change",
    ),
    path("reset/", views.ResetPassword.as_view(), name="password_reset"),
    path(
        "reset/sent/",
        auth_views.PasswordResetDoneView.as_view(
            **_notice("Check your mail", "If an account has that address, a link is on its way.")
        ),
        name="password_reset_done",
    ),
    path(
        "reset/<uidb64>/<token>/",
        auth_views.PasswordResetConfirmView.as_view(template_name=_FORM, extra_context=_NEW_PASSWORD),
        name="password_reset_confirm",
    ),
    path(
        "password/changed/",
        auth_views.PasswordResetCompleteView.as_view(
            **_notice("Password changed", "Use the new one from now on.")
        ),
        name="password_reset_complete",
    ),
]
