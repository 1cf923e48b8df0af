"""The rate limit, kept in the database so that it binds the workers of every machine."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from plagweb.online.models import Turn


class SharedPace:
    @transaction.atomic
    def reserve(self, host: str, interval: float, patience: float) -> float:
        turn, now = _locked(host), timezone.now()
        wait = max(0.0, (turn.next_at - now).total_seconds())
        if wait <= patience:
            turn.next_at = now + timedelta(seconds=wait + interval)
            turn.save()
        return wait

    @transaction.atomic
    def hold(self, host: str, seconds: float) -> None:
        turn = _locked(host)
        turn.next_at = max(turn.next_at, timezone.now() + timedelta(seconds=seconds))
        turn.save()


def forget_idle_hosts() -> None:
    Turn.objects.filter(next_at__lt=timezone.now() - timedelta(hours=1)).delete()


def _locked(host: str) -> Turn:
    return Turn.objects.select_for_update().get_or_create(host=host, defaults={"next_at": timezone.now()})[0]
