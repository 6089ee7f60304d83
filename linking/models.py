from django.db import models

from annotation.models import Project
from linking.shelf import LONGEST_NAME


class ProjectIndex(models.Model):
    """The link index that a project uses. Indexes themselves are folders, not rows."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME)
    titles_as_lexicon = models.BooleanField(default=False)
