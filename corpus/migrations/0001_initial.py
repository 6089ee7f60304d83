import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Article",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("uid", models.CharField(max_length=255)),
                ("original_id", models.CharField(blank=True, max_length=255)),
                ("lang", models.CharField(choices=[("zh", "Chinese"), ("en", "English")], max_length=2)),
                ("date", models.DateField(blank=True, null=True)),
                ("source", models.CharField(blank=True, max_length=255)),
                ("type", models.CharField(blank=True, max_length=255)),
                ("copy_of", models.BigIntegerField(blank=True, null=True)),
                ("text_hash", models.CharField(blank=True, max_length=32)),
                ("extra", models.JSONField(blank=True, default=dict)),
                ("title", models.TextField(blank=True)),
                ("text", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Batch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("ready", models.BooleanField(default=True)),
            ],
            options={
                "verbose_name_plural": "batches",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "article",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="corpus.article",
                    ),
                ),
                ("sketch", models.BinaryField()),
                ("terms", models.TextField()),
            ],
            options={
                "verbose_name_plural": "analyses",
            },
        ),
        migrations.AddField(
            model_name="article",
            name="batch",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="articles", to="corpus.batch"
            ),
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(
                fields=["batch", "lang", "source", "type", "date", "copy_of", "id"], name="article_selection"
            ),
        ),
        migrations.AddIndex(
            model_name="article",
            index=models.Index(
                condition=models.Q(("copy_of__isnull", False)), fields=["copy_of"], name="article_copies"
            ),
        ),
        migrations.AddConstraint(
            model_name="article",
            constraint=models.UniqueConstraint(fields=("uid",), name="article_uid"),
        ),
    ]
