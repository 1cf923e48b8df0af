import uuid

from django.db import models, transaction
from django.db.models import Count, F, Q, Sum
from django.utils import timezone

from plagweb.accounts.models import User
from plagweb.records import Readable, Record, stored_name

SUBMISSIONS_SHELF = uuid.UUID(int=0)


class Shelf(models.Model):
    """Counts the changes to what one index should hold, so that each machine's copy can catch up.

    A collection's shelf has the collection's id; submissions share one.
    """

    id = models.UUIDField(primary_key=True)
    version = models.BigIntegerField(default=0)
    last_removal = models.BigIntegerField(default=0)
    last_rebuild = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.id} at version {self.version}"

    @classmethod
    def advance(cls, pk: uuid.UUID, *, removal: bool = False, rebuild: bool = False) -> int:
        """The next version. The row stays locked until commit, so versions become visible in order."""
        with transaction.atomic():
            cls.objects.get_or_create(pk=pk)
            cls.objects.filter(pk=pk).update(
                version=F("version") + 1,
                last_removal=F("version") + 1 if removal else F("last_removal"),
                last_rebuild=F("version") + 1 if rebuild else F("last_rebuild"),
            )
            return cls.objects.get(pk=pk).version


class CollectionQuerySet(models.QuerySet["Collection"]):
    def managed_by(self, user: User) -> "CollectionQuerySet":
        """Administrators manage every collection, and teachers their courses' readings."""
        if user.administers:
            return self.all()
        return self.filter(readings_of__teachers=user) if user.teaches else self.none()

    def usable_by(self, user: User) -> "CollectionQuerySet":
        if user.administers:
            return self.all()
        allowed = Q(open_to_all=True) | Q(courses__teachers=user) | Q(readings_of__teachers=user)
        return self.filter(pk__in=Collection.objects.filter(allowed)) if user.teaches else self.none()

    def institutional(self) -> "CollectionQuerySet":
        return self.filter(readings_of=None)

    def with_sizes(self) -> "CollectionQuerySet":
        return self.annotate(
            source_count=Count("sources__words", filter=Q(sources__error="")),
            word_count=Sum("sources__words", default=0),
        ).order_by("name")


class Collection(Record):
    name = models.CharField(max_length=200)
    published = models.BooleanField(
        "published works",
        default=False,
        help_text="Students see a source's title and the matched passage. Leave this off for student work.",
    )
    open_to_all = models.BooleanField("every course may use it", default=True)

    objects = CollectionQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def gathering(self) -> bool:
        """Whether sources are still to come that have no row yet."""
        return self.archives.exists() or self.links.exists() or self.harvests.filter(running=True).exists()


class SourceQuerySet(models.QuerySet["Source"]):
    def visible_to(self, user: User) -> "SourceQuerySet":
        return self.filter(collection__in=Collection.objects.usable_by(user))

    def managed_by(self, user: User) -> "SourceQuerySet":
        return self.filter(collection__in=Collection.objects.managed_by(user))

    def unread(self) -> "SourceQuerySet":
        return self.filter(shelved_at=None, error="")

    def failed(self) -> "SourceQuerySet":
        return self.filter(error__gt="")

    def light(self) -> "SourceQuerySet":
        return self.defer(*Source.BULKY)


class Source(Readable):
    """A document that submissions are compared with. A page found online has no collection."""

    collection = models.ForeignKey(Collection, models.CASCADE, null=True, related_name="sources")
    file = models.FileField(upload_to=stored_name, blank=True)
    url = models.URLField(max_length=2000, blank=True)
    origin = models.CharField(max_length=64, default="")  # See Link.origin.

    objects = SourceQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "fingerprint"], name="source_once")]
        indexes = [
            models.Index(fields=["collection", "origin"]),
            # Without it SQLite looks for a few ids by going through their whole collection.
            models.Index(fields=["collection", "error", "id"]),
            # Answers every count on its own. SQLite would otherwise read through each row's text.
            models.Index(fields=["collection", "error", "shelved_at", "words", "id"]),
            models.Index(fields=["collection", "-error", "title"]),  # The order of its list.
        ]

    def __str__(self) -> str:
        return self.title


class Archive(Record):
    """An uploaded zip or JSON Lines file that is still to be unpacked into its collection."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="archives")
    name = models.CharField(max_length=500)
    file = models.FileField(upload_to=stored_name)

    def __str__(self) -> str:
        return self.name


class Harvest(Record):
    """An OAI-PMH repository, and how far its list of records has been read."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="harvests")
    url = models.CharField(max_length=500)
    set_spec = models.CharField(max_length=200, blank=True)
    trusted = models.BooleanField(default=False)  # Its host may have a private address.

    running = models.BooleanField(default=True)
    token = models.TextField(default="")  # The repository's mark of where the list goes on.
    records = models.PositiveIntegerField(default=0)
    began_on = models.DateField(null=True)  # By the repository's clock.
    complete_until = models.DateField(null=True)
    error = models.TextField(default="")

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.url


class Link(Record):
    """An address that is still to be fetched into its collection."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="links")
    url = models.CharField(max_length=2000)
    title = models.CharField(max_length=500, blank=True)  # Only a harvested record comes with one.
    # A hash of the address, or of a harvested record's identifier. Its source keeps it, so that nothing
    # is fetched twice.
    origin = models.CharField(max_length=64)
    due_at = models.DateTimeField(default=timezone.now)
    postponed = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["due_at", "id"]
        constraints = [models.UniqueConstraint(fields=["collection", "origin"], name="link_once")]
        indexes = [models.Index(fields=["collection", "due_at"])]

    def __str__(self) -> str:
        return self.url
