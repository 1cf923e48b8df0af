import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import plagweb.records


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("library", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("title", models.CharField(max_length=200)),
                ("due_at", models.DateTimeField(blank=True, null=True, verbose_name="due date")),
                (
                    "search_earlier",
                    models.BooleanField(
                        default=True, verbose_name="earlier submissions to other assignments"
                    ),
                ),
                ("template", models.TextField(blank=True, verbose_name="prompt or template")),
                ("rules", models.JSONField(default=dict)),
                (
                    "sharing",
                    models.CharField(
                        choices=[
                            ("release", "When a teacher releases them"),
                            ("due", "After the due date"),
                            ("once", "At once"),
                            ("never", "Never"),
                        ],
                        default="release",
                        max_length=10,
                        verbose_name="students see their reports",
                    ),
                ),
                (
                    "drafts",
                    models.PositiveSmallIntegerField(
                        default=3, verbose_name="drafts that a student may hand in"
                    ),
                ),
                ("blind", models.BooleanField(default=False, verbose_name="blind marking")),
                (
                    "collections",
                    models.ManyToManyField(blank=True, related_name="assignments", to="library.collection"),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Batch",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("name", models.CharField(max_length=500)),
                ("file", models.FileField(upload_to=plagweb.records.stored_name)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="batches",
                        to="courses.assignment",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Course",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("name", models.CharField(max_length=200)),
                (
                    "join_token",
                    models.CharField(default=plagweb.records.new_token, max_length=32, unique=True),
                ),
                (
                    "collections",
                    models.ManyToManyField(blank=True, related_name="courses", to="library.collection"),
                ),
                (
                    "readings",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="readings_of",
                        to="library.collection",
                    ),
                ),
                ("teachers", models.ManyToManyField(related_name="courses", to=settings.AUTH_USER_MODEL)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.AddField(
            model_name="assignment",
            name="course",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="assignments", to="courses.course"
            ),
        ),
        migrations.CreateModel(
            name="Student",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("name", models.CharField(max_length=200)),
                ("email", models.EmailField(blank=True, max_length=254, verbose_name="e-mail address")),
                ("username", models.CharField(blank=True, max_length=200)),
                ("ids", models.JSONField(default=list)),
                ("groups", models.JSONField(default=list)),
                (
                    "join_token",
                    models.CharField(default=plagweb.records.new_token, max_length=32, unique=True),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="students",
                        to="courses.course",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="enrolments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Submission",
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
                ("draft_group", models.UUIDField(null=True)),
                ("handed_in_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("timed", models.BooleanField(default=False)),
                ("superseded", models.BooleanField(default=False)),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("reading", "Reading"),
                            ("checking", "Checking"),
                            ("comparing", "Comparing with class"),
                            ("done", "Report ready"),
                            ("failed", "Not checked"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("memo", models.BinaryField(default=b"")),
                ("awaits_sources", models.BooleanField(db_index=True, default=False)),
                ("rules", models.JSONField(null=True)),
                (
                    "review",
                    models.CharField(
                        choices=[
                            ("none", "Not reviewed"),
                            ("fine", "No concern"),
                            ("talk", "To discuss"),
                            ("referred", "Referred"),
                        ],
                        default="none",
                        max_length=10,
                        verbose_name="review status",
                    ),
                ),
                ("note_for_student", models.TextField(blank=True, verbose_name="note for the student")),
                ("revision", models.PositiveIntegerField(null=True)),
                ("released", models.PositiveIntegerField(null=True)),
                ("needs_rescoring", models.BooleanField(default=False)),
                ("summary", models.JSONField(null=True)),
                (
                    "assignment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="submissions",
                        to="courses.assignment",
                    ),
                ),
                (
                    "authors",
                    models.ManyToManyField(blank=True, related_name="submissions", to="courses.student"),
                ),
                (
                    "uploaded_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="uploads",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["handed_in_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Twins",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("answered", models.BooleanField(default=False)),
                (
                    "earlier",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="courses.submission"
                    ),
                ),
                (
                    "later",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="courses.submission"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("position", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=500)),
                ("file", models.FileField(upload_to=plagweb.records.stored_name)),
                (
                    "submission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="courses.submission",
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
            },
        ),
        migrations.AddConstraint(
            model_name="student",
            constraint=models.UniqueConstraint(fields=("course", "user"), name="enrolled_once"),
        ),
        migrations.AddConstraint(
            model_name="submission",
            constraint=models.UniqueConstraint(fields=("assignment", "fingerprint"), name="handed_in_once"),
        ),
    ]
