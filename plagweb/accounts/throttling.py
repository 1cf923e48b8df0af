"""Limits on guessing passwords and on asking for mail. The counts are in the database, for all machines."""

from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from plagweb.accounts.models import Attempt

WINDOW = timedelta(minutes=15)
# The tight limit is per account and address, so that one stranger cannot lock a student out. The limit per
# address leaves room for a whole school behind one router.
PER_ACCOUNT_AND_ADDRESS = 5
PER_ACCOUNT = 50
PER_ADDRESS = 500
MAILS_PER_ACCOUNT = 3


def admit_sign_in(request: HttpRequest, email: str) -> bool:
    address = _address(request)
    limits = {f"{email} at {address}": PER_ACCOUNT_AND_ADDRESS, email: PER_ACCOUNT, address: PER_ADDRESS}
    return _admit(email, limits)


def admit_mail(request: HttpRequest, email: str) -> bool:
    return _admit(email, {f"mail to {email}": MAILS_PER_ACCOUNT, _address(request): PER_ADDRESS})


def forgive(email: str) -> None:
    Attempt.objects.filter(account=_hashed(email)).delete()


def _admit(email: str, limits: Mapping[str, int]) -> bool:
    """An attempt is noted before it is counted, so that guesses made in parallel cannot all slip through."""
    Attempt.objects.filter(created_at__lt=timezone.now() - WINDOW).delete()
    noted = Attempt.objects.bulk_create(Attempt(account=_hashed(email), key=_hashed(key)) for key in limits)
    if all(Attempt.objects.filter(key=_hashed(key)).count() <= most for key, most in limits.items()):
        return True
    Attempt.objects.filter(pk__in=[attempt.pk for attempt in noted]).delete()
    return False


def _hashed(key: str) -> str:
    """People type their password into the wrong field, so nothing typed is stored."""
    return salted_hmac("attempt", key.lower(), algorithm="sha256").hexdigest()


def _address(request: HttpRequest) -> str:
    """HTTPS means that a proxy is in front. Only the entry that it added can be believed."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.SECURE_PROXY_SSL_HEADER else ""
    return forwarded.rpartition(",")[2].strip() or str(request.META["REMOTE_ADDR"])
