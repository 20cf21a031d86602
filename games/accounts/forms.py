from django import forms
from django.contrib.auth import password_validation
from django.core.exceptions import ValidationError

from .models import Player


class SignUpForm(forms.ModelForm[Player]):
    password = forms.CharField(
        strip=False,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="At least 8 characters.",
    )
    field_order = ["username", "password", "email"]

    class Meta:
        model = Player
        fields = ["username", "email"]
        widgets = {"username": forms.TextInput({"autocomplete": "username", "autocapitalize": "none"})}

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(
            password, Player(username=self.cleaned_data.get("username", ""))
        )
        return password


class EmailForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["email"]


class TokenForm(forms.Form):
    label = forms.CharField(max_length=40, label="What is it for?")


class DeleteForm(forms.Form):
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))
    player: Player

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise ValidationError("That is not your password.")
