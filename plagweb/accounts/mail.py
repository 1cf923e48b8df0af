"""The only mail that Plagweb sends: a link to choose a password."""

import logging

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string

from plagweb.accounts.invitations import password_path
from plagweb.accounts.models import User

log = logging.getLogger(__name__)


def is_set_up() -> bool:
    """A mailed link needs the public address: a request's Host header is its sender's word."""
    return bool(settings.EMAIL_HOST and settings.PUBLIC_URL)


def send_password_link(user: User, invited: bool = False) -> bool:
    """Whether a mail server took the message."""
    if not is_set_up():
        return False
    context = {"person": user, "link": settings.PUBLIC_URL + password_path(user), "invited": invited}
    subject = "Your account on Plagweb" if invited else "Choose a new password for Plagweb"
    try:
        send_mail(subject, render_to_string("accounts/mail.txt", context), None, [user.email])
    except OSError as error:  # smtplib's errors among them.
        log.error("A mail was not sent: %s. Check PLAGWEB_SMTP_URL.", type(error).__name__)
        return False
    return True
