"""Template filters, available in every template."""

from datetime import datetime
from types import ModuleType

from django import template
from django.utils import timezone

from detection.reading import limits

register = template.Library()


@register.simple_tag(name="limits")
def upload_limits() -> ModuleType:
    return limits


@register.filter
def percent(share: float | None) -> str:
    """A share in whole percent, never rounded to "none" or "all"."""
    if share is None:
        return "–"
    if 0 < share < 0.01:
        return "<1%"
    return f"{min(round(share * 100), 99 if share < 1 else 100)}%"


@register.filter
def moment(value: datetime | None) -> str:
    if value is None:
        return ""
    local = timezone.localtime(value)
    return f"{local.day} {local:%b %Y, %H:%M}"


@register.filter
def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@register.filter
def size(byte_count: int) -> str:
    return f"{byte_count / 2**30:.3g} GB" if byte_count >= 10**9 else f"{byte_count / 2**20:.3g} MB"
