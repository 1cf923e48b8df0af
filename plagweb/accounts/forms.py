from django import forms
from django.contrib.auth import password_validation

from plagweb.accounts.models import User


class SignUpForm(forms.ModelForm[User]):
    password = forms.CharField(
        strip=False,
        help_text="At least 8 characters, and not a common password.",
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    class Meta:
        model = User
        fields = ["name", "email"]

    def create(self, role: str) -> User:
        self.instance.role = role
        self.instance.set_password(self.cleaned_data["password"])
        return self.save()


class NewPersonForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["name", "email", "role"]


class PersonForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["name", "email", "role", "is_active"]
