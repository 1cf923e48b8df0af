from django import forms

from plagweb.library.models import Collection


class CollectionForm(forms.ModelForm[Collection]):
    class Meta:
        model = Collection
        fields = ["name", "published", "open_to_all"]
