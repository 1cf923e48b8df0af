from typing import Any

from django import forms

from plagweb.courses.models import Assignment, Submission, SubmissionQuerySet


class ReviewForm(forms.ModelForm[Submission]):
    class Meta:
        model = Submission
        fields = ["review", "note_for_student"]
        widgets = {"note_for_student": forms.Textarea({"rows": 3, "dir": "auto"})}
        help_texts = {
            "review": "Only staff see this.",
            "note_for_student": "Shown with the student's report.",
        }


class DismissalForm(forms.Form):
    note = forms.CharField(max_length=2000, required=False)
    whole_source = forms.BooleanField(required=False)


class SelectionForm(forms.Form):
    """An action on the ticked submissions, or on every latest version."""

    OUTCOMES = {
        "recheck": "Started a new check of",
        "release": "Released the reports of",
        "hold": "Took back the reports of",
        "withdraw": "Withdrew",
        "restore": "Restored",
    }

    action = forms.ChoiceField(choices=OUTCOMES)
    everyone = forms.BooleanField(required=False)
    ticked = forms.ModelMultipleChoiceField(Submission.objects.none(), required=False)

    def __init__(self, assignment: Assignment, *args: Any) -> None:
        super().__init__(*args)
        self.submissions = Submission.objects.filter(assignment=assignment)
        self.fields["ticked"].queryset = self.submissions.only("pk")  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not (self.cleaned_data.get("everyone") or self.cleaned_data.get("ticked")):
            raise forms.ValidationError("Nothing is ticked.")

    def chosen(self) -> SubmissionQuerySet:
        if self.cleaned_data["everyone"]:
            return self.submissions.counting()
        return self.submissions.filter(pk__in=self.cleaned_data["ticked"])
