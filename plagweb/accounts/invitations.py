"""Links that let someone in. Each works once: using it changes what it was derived from."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from plagweb.accounts.models import Role, User

DEMO_DOMAIN = "demo.invalid"


def public_link(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def setup_token() -> str | None:
    """The secret of the link that creates the first administrator, while there is none."""
    if _administrators().exists():
        return None
    return salted_hmac("first administrator", "", algorithm="sha256").hexdigest()[:40]


def password_path(user: User) -> str:
    """Where a user chooses a password, whether their first or a new one."""
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(user)])


def _administrators() -> QuerySet[User]:
    return User.objects.filter(role=Role.ADMINISTRATOR).exclude(email__endswith=f"@{DEMO_DOMAIN}")
