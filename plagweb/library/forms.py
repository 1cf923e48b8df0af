from typing import Any

from django import forms

from detection.retrieval.online import OnlineError
from detection.retrieval.online.fetcher import web_address
from plagweb.courses.models import Course
from plagweb.library import lists
from plagweb.library.models import Collection, Source

BAD_LINES_SHOWN = 10


class CollectionForm(forms.ModelForm[Collection]):
    class Meta:
        model = Collection
        fields = ["name", "published", "open_to_all"]


class SettingsForm(CollectionForm):
    courses = forms.ModelMultipleChoiceField(
        Course.objects.all(),
        label="Otherwise, only these courses",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, instance: Collection, **kwargs: Any) -> None:
        super().__init__(instance=instance, initial={"courses": instance.courses.all()}, **kwargs)

    def save(self, commit: bool = True) -> Collection:
        self.instance.courses.set(self.cleaned_data["courses"])
        return super().save(commit)


class AddressesForm(forms.Form):
    addresses = forms.CharField(
        label="Web addresses, one to a line",
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
        help_text="Pages or documents on public servers. If a paper's page names its PDF, that is taken.",
    )

    def clean_addresses(self) -> list[str]:
        lines = list(lists.addresses(self.cleaned_data["addresses"]))
        if bad := [f"Line {each.number}: {each.reason}" for each in lines if isinstance(each, lists.BadLine)]:
            raise forms.ValidationError(bad[:BAD_LINES_SHOWN])
        return [each for each in lines if isinstance(each, str)]


class HarvestForm(forms.Form):
    url = forms.CharField(
        label="OAI-PMH address",
        max_length=500,
        help_text="Such as https://repository.example.edu/oai/request",
    )
    set_spec = forms.CharField(
        label="Set", max_length=200, required=False, help_text="Leave this empty for the whole repository."
    )
    trusted = forms.BooleanField(
        label="It is on our own network",
        required=False,
        help_text="Lets Plagweb reach this one host and port at a private address.",
    )

    def clean_url(self) -> str:
        try:
            return str(web_address(self.cleaned_data["url"]).copy_with(query=None, fragment=None))
        except OnlineError as error:
            raise forms.ValidationError(str(error)) from error


class TitleForm(forms.ModelForm[Source]):
    class Meta:
        model = Source
        fields = ["title"]
