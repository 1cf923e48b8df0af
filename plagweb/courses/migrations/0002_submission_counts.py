from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="submission",
            index=models.Index(
                fields=["assignment", "state", "shelved_at", "handed_in_at", "withdrawn", "superseded", "id"],
                name="submission_counts",
            ),
        ),
    ]
