from io import BytesIO

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest

from games.accounts.players import viewer

from .uploads import Upload

_BASES = [("", "Work it out"), ("0", "0"), ("1", "1")]


class LogForm(forms.Form):
    log = forms.CharField(
        required=False,
        strip=False,
        label="Paste a move log",
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "placeholder": "1-3\n1-2\n3-2\n…"}),
    )
    file = forms.FileField(required=False, allow_empty_file=True, label="Or choose a file")
    tower_base = forms.TypedChoiceField(
        required=False, choices=_BASES, coerce=int, empty_value=None, label="First tower's number"
    )
    disk_base = forms.TypedChoiceField(
        required=False, choices=_BASES, coerce=int, empty_value=None, label="Smallest disk's number"
    )

    def note(self) -> str:
        """What its sender might not expect."""
        file = self.cleaned_data["file"]
        is_both = file is not None and self.cleaned_data["log"].strip()
        return f"The file “{file.name}” was judged, and not the pasted text." if is_both else ""

    def upload(self) -> Upload:
        given = self.cleaned_data
        stream = (
            given["file"] if given["file"] is not None else BytesIO(given["log"].encode(errors="replace"))
        )
        return Upload(stream, False, given["tower_base"], given["disk_base"])


def log_form(request: HttpRequest) -> LogForm:
    """It tells the page how much this viewer may send, and the viewer which of two logs counts."""
    form = LogForm(request.POST, request.FILES) if request.method == "POST" else LogForm()
    player = viewer(request)
    most = settings.HANOI_MAX_UPLOAD_BYTES if player and player.is_listed else settings.HANOI_MAX_BODY_BYTES
    form.fields["file"].widget.attrs["data-most"] = most
    if form.is_valid() and form.note():
        messages.warning(request, form.note())
    return form
