import django.db.models.deletion
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def keep_texts_in_their_rows(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    """PostgreSQL would compress every row over 2 KB, which takes it as long as all the rest of storing."""
    if editor.connection.vendor == "postgresql":
        for table in ("corpus_article", "corpus_analysis"):
            editor.execute(f"ALTER TABLE {table} SET (toast_tuple_target = 8160)")


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0001_initial"),
    ]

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
                ("text_start", models.PositiveIntegerField(default=0)),
                ("terms", models.TextField()),
            ],
            options={
                "verbose_name_plural": "analyses",
            },
        ),
        migrations.CreateModel(
            name="Batch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("ready", models.BooleanField(default=True)),
                ("deleting", models.BooleanField(default=False)),
                ("share_at_start", models.FloatField(default=0)),
                ("options", models.JSONField(blank=True, default=dict)),
                ("signature", models.CharField(blank=True, max_length=32)),
                ("upload", models.CharField(blank=True, max_length=40)),
                ("imported", models.BigIntegerField(default=0)),
                ("already_present", models.BigIntegerField(default=0)),
                ("rejected", models.BigIntegerField(default=0)),
                ("tally", models.JSONField(blank=True, default=dict)),
                (
                    "job",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="jobs.job",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "batches",
                "ordering": ["-pk"],
            },
        ),
        migrations.AddField(
            model_name="article",
            name="batch",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="articles", to="corpus.batch"
            ),
        ),
        migrations.CreateModel(
            name="Chunk",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("analysed", models.BooleanField(default=False)),
                ("grouped", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=1)),
                ("indexed_revision", models.PositiveIntegerField(default=0)),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="chunks", to="corpus.batch"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Part",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("files", models.JSONField()),
                ("file_count", models.PositiveIntegerField()),
                ("size", models.BigIntegerField()),
                ("items_stored", models.BigIntegerField(default=0)),
                ("chunks_stored", models.BigIntegerField(default=0)),
                ("stored", models.BooleanField(default=False)),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="corpus.batch"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Remark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_reject", models.BooleanField()),
                ("position", models.BigIntegerField()),
                ("file", models.TextField()),
                ("line", models.BigIntegerField(null=True)),
                ("message", models.JSONField()),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="remarks",
                        to="corpus.batch",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
            },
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
        migrations.AddIndex(
            model_name="article",
            index=models.Index(
                condition=models.Q(("uid", models.F("original_id")), _negated=True),
                fields=["batch", "id"],
                name="article_renamed",
            ),
        ),
        migrations.AddConstraint(
            model_name="article",
            constraint=models.UniqueConstraint(fields=("uid",), name="article_uid"),
        ),
        migrations.AddIndex(
            model_name="remark",
            index=models.Index(fields=["batch", "is_reject", "position"], name="remark_order"),
        ),
        migrations.RunPython(keep_texts_in_their_rows, migrations.RunPython.noop),
    ]
