from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from detection.retrieval.online.providers import PROVIDERS, Access, Provider
from plagweb.courses.models import Submission
from plagweb.library.models import Source
from plagweb.records import Record


class Service(Record):
    """One provider's settings. A provider without a row is off."""

    name = models.CharField(max_length=12, unique=True, editable=False)
    enabled = models.BooleanField("search it for every new submission", default=False)
    address = models.CharField(max_length=500, blank=True)
    key = models.CharField(max_length=200, blank=True)
    contact = models.EmailField(
        "contact address", blank=True, help_text="Sent with every request, so that a site can reach you."
    )
    budget = models.PositiveSmallIntegerField(
        "budget for each submission",
        default=40,
        validators=[MinValueValidator(2), MaxValueValidator(400)],
        help_text="The most queries that are sent, and the most pages that are fetched.",
    )

    def __str__(self) -> str:
        return self.kind.title

    @classmethod
    def named(cls, name: str) -> "Service":
        saved = cls.objects.filter(name=name).first()
        return saved or cls(name=name, address=PROVIDERS[name].default_address)

    @property
    def kind(self) -> type[Provider]:
        return PROVIDERS[self.name]

    @property
    def access(self) -> Access:
        return Access(self.address, self.key, self.contact)


class Turn(models.Model):
    """When a host may next be asked, by any worker."""

    host = models.TextField(primary_key=True)
    next_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.host


class Progress(models.TextChoices):
    WAITING = "waiting", "Still being searched"
    SEARCHED = "searched", "Searched"
    FAILED = "failed", "Failed"
    RAN_OUT = "ran out", "Ran out"


RETRIABLE = (Progress.FAILED, Progress.RAN_OUT)


class Search(Record):
    """One provider's search for one submission."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="online_searches")
    provider = models.CharField(max_length=12)
    state = models.CharField(max_length=10, choices=Progress, default=Progress.WAITING)
    reason = models.TextField(default="")
    queries = models.JSONField(default=list)  # As sent in the last run.
    unread = models.JSONField(default=list)
    # The pages that any run matched. Revisions hold offsets into them, so they outlive the cache.
    evidence = models.ManyToManyField(Source, related_name="online_searches")

    class Meta:
        ordering = ["provider"]
        constraints = [models.UniqueConstraint(fields=["submission", "provider"], name="one_search_each")]

    def __str__(self) -> str:
        return f"{self.provider} for {self.submission_id}"

    @property
    def title(self) -> str:
        return PROVIDERS[self.provider].title

    @property
    def stage(self) -> str:
        return f"online:{self.provider}"

    @property
    def retriable(self) -> bool:
        return self.state in RETRIABLE
