from typing import Any, cast

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm

from plagweb.accounts import throttling
from plagweb.accounts.models import User


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request
        email = self.cleaned_data.get("username", "")
        if not throttling.admit_sign_in(self.request, email):
            minutes = throttling.WINDOW.seconds // 60
            raise forms.ValidationError(
                f"Too many wrong passwords. Wait {minutes} minutes, or get a link to choose a new one."
            )
        cleaned = super().clean()
        if self.get_user():
            throttling.forgive(email)
        return cleaned


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def save(self, commit: bool = True) -> User:
        throttling.forgive(self.user.email)
        return cast(User, super().save(commit))


class ForgottenForm(forms.Form):
    email = forms.EmailField(label="E-mail address", widget=forms.EmailInput({"autocomplete": "email"}))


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
