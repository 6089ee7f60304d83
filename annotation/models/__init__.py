from annotation.models.accounts import ApiToken, Invitation
from annotation.models.history import Event
from annotation.models.labels import Decision, Label, Value
from annotation.models.projects import Member, Project, Role
from annotation.models.rounds import Assignment, Candidate, Round, Topic
from annotation.models.tallies import Tally

__all__ = [
    "ApiToken",
    "Assignment",
    "Candidate",
    "Decision",
    "Event",
    "Invitation",
    "Label",
    "Member",
    "Project",
    "Role",
    "Round",
    "Tally",
    "Topic",
    "Value",
]
