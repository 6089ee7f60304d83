from discovery.models.options import Options
from discovery.models.proposals import Cluster, Proposal, Survey

__all__ = ["Cluster", "Options", "Proposal", "Survey"]
