from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("name", models.CharField(max_length=300, primary_key=True, serialize=False)),
                ("seen_at", models.DateTimeField()),
                ("slots", models.PositiveSmallIntegerField(default=0)),
                ("schedules", models.BooleanField(default=False)),
                ("indexes", models.JSONField(default=dict)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
    ]
