import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import plagweb.records


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Collection",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("name", models.CharField(max_length=200)),
                (
                    "published",
                    models.BooleanField(
                        default=False,
                        help_text="Students see a source's title and the matched passage. Leave this off for student work.",
                        verbose_name="published works",
                    ),
                ),
                ("open_to_all", models.BooleanField(default=True, verbose_name="every course may use it")),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Shelf",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("version", models.BigIntegerField(default=0)),
                ("last_removal", models.BigIntegerField(default=0)),
                ("last_rebuild", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Archive",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("name", models.CharField(max_length=500)),
                ("file", models.FileField(upload_to=plagweb.records.stored_name)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="archives",
                        to="library.collection",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Harvest",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("url", models.CharField(max_length=500)),
                ("set_spec", models.CharField(blank=True, max_length=200)),
                ("trusted", models.BooleanField(default=False)),
                ("running", models.BooleanField(default=True)),
                ("token", models.TextField(default="")),
                ("records", models.PositiveIntegerField(default=0)),
                ("began_on", models.DateField(null=True)),
                ("complete_until", models.DateField(null=True)),
                ("error", models.TextField(default="")),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="harvests",
                        to="library.collection",
                    ),
                ),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("url", models.CharField(max_length=2000)),
                ("title", models.CharField(blank=True, max_length=500)),
                ("origin", models.CharField(max_length=64)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("postponed", models.PositiveSmallIntegerField(default=0)),
                (
                    "collection",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="library.collection",
                    ),
                ),
            ],
            options={
                "ordering": ["due_at", "id"],
                "indexes": [
                    models.Index(fields=["collection", "due_at"], name="library_lin_collect_8cb365_idx")
                ],
                "constraints": [models.UniqueConstraint(fields=("collection", "origin"), name="link_once")],
            },
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("title", models.CharField(max_length=500)),
                ("fingerprint", models.CharField(editable=False, max_length=64)),
                ("text", models.TextField(default="", editable=False)),
                ("layout", models.JSONField(default=dict, editable=False)),
                ("words", models.PositiveIntegerField(default=0, editable=False)),
                ("error", models.TextField(default="", editable=False)),
                ("shelved_at", models.BigIntegerField(db_index=True, editable=False, null=True)),
                ("file", models.FileField(blank=True, upload_to=plagweb.records.stored_name)),
                ("url", models.URLField(blank=True, max_length=2000)),
                ("origin", models.CharField(default="", max_length=64)),
                (
                    "collection",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sources",
                        to="library.collection",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["collection", "origin"], name="library_sou_collect_d37251_idx"),
                    models.Index(fields=["collection", "error", "id"], name="library_sou_collect_4de2b3_idx"),
                    models.Index(
                        fields=["collection", "error", "shelved_at", "words", "id"],
                        name="library_sou_collect_53784a_idx",
                    ),
                    models.Index(
                        fields=["collection", "-error", "title"], name="library_sou_collect_bf588d_idx"
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("collection", "fingerprint"), name="source_once")
                ],
            },
        ),
    ]
