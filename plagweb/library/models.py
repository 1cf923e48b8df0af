import uuid

from django.db import models, transaction
from django.db.models import Count, F, Q, Sum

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
            source_count=Count("sources", filter=Q(sources__error="")),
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


class SourceQuerySet(models.QuerySet["Source"]):
    def visible_to(self, user: User) -> "SourceQuerySet":
        return self.filter(collection__in=Collection.objects.usable_by(user))

    def unread(self) -> "SourceQuerySet":
        return self.filter(shelved_at=None, error="")

    def light(self) -> "SourceQuerySet":
        return self.defer(*Source.BULKY)


class Source(Readable):
    """A document that submissions are compared with. A page found online has no collection."""

    collection = models.ForeignKey(Collection, models.CASCADE, null=True, related_name="sources")
    file = models.FileField(upload_to=stored_name, blank=True)
    url = models.URLField(max_length=2000, blank=True)

    objects = SourceQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "fingerprint"], name="source_once")]
        indexes = [models.Index(fields=["collection", "shelved_at"])]

    def __str__(self) -> str:
        return self.title


class Archive(Record):
    """An uploaded zip that is still to be unpacked into its collection."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="archives")
    name = models.CharField(max_length=500)
    file = models.FileField(upload_to=stored_name)

    def __str__(self) -> str:
        return self.name
