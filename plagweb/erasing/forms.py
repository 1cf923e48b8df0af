from django import forms

from plagweb.erasing.models import Retention


class RetentionForm(forms.Form):
    days = forms.IntegerField(
        label="Delete submissions this many days after their upload",
        min_value=1,
        max_value=36_500,
        required=False,
        help_text="Leave this empty to keep them for good. Deleted work is no longer found in later essays.",
    )
    whole_courses = forms.BooleanField(
        label="Also delete courses and students' accounts that have been idle for as long",
        required=False,
        help_text="A course goes with its assignments, roster and readings.",
    )

    def policy(self) -> Retention | None:
        return Retention(**self.cleaned_data) if self.cleaned_data["days"] else None
