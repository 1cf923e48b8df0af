from typing import Any

from django import forms

from detection.retrieval.online import OnlineError
from detection.retrieval.online.fetcher import web_address
from plagweb.online.models import Service

SETTINGS = ("address", "key", "contact")


class ServiceForm(forms.ModelForm[Service]):
    """Shows only the settings that the provider needs. A saved key is never sent to a browser again."""

    forget_key = forms.BooleanField(label="Delete the saved key", required=False)

    field_order = ["address", "key", "forget_key"]

    class Meta:
        model = Service
        fields = [*SETTINGS, "budget", "enabled"]
        help_texts = {"address": "For a wiki, the address of its api.php. It may be on your own network."}
        widgets = {"key": forms.PasswordInput(attrs={"autocomplete": "new-password"})}

    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        for name in set(SETTINGS).difference(self.instance.kind.needs):
            del self.fields[name]
        if self.instance.key:
            self.fields["key"].help_text = "A key is saved. Leave this empty to keep it."
        else:
            del self.fields["forget_key"]

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        try:
            if address and web_address(address).query:
                raise forms.ValidationError("Leave out the question mark and what follows it.")
        except OnlineError as error:
            raise forms.ValidationError(str(error)) from error
        return address

    def clean_contact(self) -> str:
        return _fit_for_a_header(self.cleaned_data["contact"])

    def clean_key(self) -> str:
        kept = "" if self.data.get("forget_key") else self.instance.key
        return _fit_for_a_header(self.cleaned_data["key"]) or kept

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("enabled") or "test" in self.data:
            for name in self.instance.kind.needs:
                if self.cleaned_data.get(name) == "":
                    self.add_error(name, "This provider cannot be used without it.")


def _fit_for_a_header(value: str) -> str:
    if not (value.isascii() and value.isprintable()):
        raise forms.ValidationError("Use only unaccented letters, digits and punctuation.")
    return value
