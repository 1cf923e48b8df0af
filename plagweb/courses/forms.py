from dataclasses import asdict
from typing import Any

from django import forms

from detection.attribution import Rules
from detection.reading import UnreadableError, read
from plagweb.accounts.models import Role, User
from plagweb.courses import handing_in
from plagweb.courses.models import Assignment, Course, Sharing, Student, Submission

TEMPLATE_WORDS = 20_000


class CourseForm(forms.ModelForm[Course]):
    class Meta:
        model = Course
        fields = ["name"]
        labels = {"name": "Course name"}


class CoTeacherForm(forms.Form):
    email = forms.EmailField(label="Co-teacher's e-mail address")

    def clean_email(self) -> User:
        found = (
            User.objects.exclude(role=Role.STUDENT).filter(email=self.cleaned_data["email"].lower()).first()
        )
        if found is None:
            raise forms.ValidationError("No teacher has this address. An administrator can add them.")
        return found


class StudentForm(forms.ModelForm[Student]):
    class Meta:
        model = Student
        fields = ["name", "email"]

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class AuthorsForm(forms.Form):
    authors = forms.ModelMultipleChoiceField(
        Student.objects.none(),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Group members share the report, and never match each other.",
    )

    def __init__(self, submission: Submission, **kwargs: Any) -> None:
        super().__init__(initial={"authors": submission.authors.all()}, **kwargs)
        roster = Student.objects.filter(course__assignments=submission.assignment_id)
        self.fields["authors"].queryset = roster  # type: ignore[attr-defined]


class RulesForm(forms.Form):
    quotations = forms.BooleanField(
        label="Quotations that are cited, or that a classmate quotes too", required=False
    )
    bibliography = forms.BooleanField(label="The bibliography", required=False)
    template = forms.BooleanField(label="The prompt or template", required=False)
    cited_paraphrases = forms.BooleanField(label="Paraphrases that are cited", required=False)
    shorter_than = forms.IntegerField(
        label="Matches of fewer words than", min_value=0, max_value=1000, required=False
    )

    def __init__(self, rules: Rules, **kwargs: Any) -> None:
        super().__init__(initial=asdict(rules), prefix="leave_out", **kwargs)

    def clean_shorter_than(self) -> int:
        return self.cleaned_data["shorter_than"] or 0


class AssignmentForm(forms.ModelForm[Assignment]):
    template_file = forms.FileField(label="Or take it from a file", required=False)

    class Meta:
        model = Assignment
        fields = [
            "title",
            "due_at",
            "collections",
            "search_earlier",
            "template",
            "sharing",
            "drafts",
            "blind",
        ]
        widgets = {
            "due_at": forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
            "collections": forms.CheckboxSelectMultiple,
            "template": forms.Textarea({"rows": 4, "dir": "auto"}),
        }
        help_texts = {
            "template": "Words that students repeat from it do not count.",
            "sharing": "Overlap with classmates stays hidden from a student until you release the report.",
            "drafts": "Each one is checked and kept. With 0, only you can upload.",
            "blind": "Hides names and file names in pages and exports until you turn it off.",
        }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        usable = self.instance.course.usable_collections()
        self.fields["collections"].queryset = usable  # type: ignore[attr-defined]
        if self.instance._state.adding:
            self.initial["collections"] = list(usable)

    def clean_template_file(self) -> str:
        if not (upload := self.cleaned_data["template_file"]):
            return ""
        try:
            [(name, data)] = handing_in.loaded([upload])
            return read(data, name, TEMPLATE_WORDS).visible_text()
        except UnreadableError as error:
            raise forms.ValidationError(str(error)) from error

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["template"] = data.get("template_file") or data.get("template", "")
        if len(data["template"].split()) > TEMPLATE_WORDS:
            self.add_error("template", f"This is longer than the limit of {TEMPLATE_WORDS:,} words.")
        if data.get("sharing") == Sharing.AFTER_DUE and not data.get("due_at"):
            self.add_error("due_at", "Give a due date, or choose another time for students to see reports.")
        return data
