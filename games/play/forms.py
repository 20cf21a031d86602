from io import BytesIO

from django import forms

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

    def upload(self) -> Upload:
        given = self.cleaned_data
        stream = (
            given["file"] if given["file"] is not None else BytesIO(given["log"].encode(errors="replace"))
        )
        return Upload(stream, False, given["tower_base"], given["disk_base"])
