from corpus.models.article import Analysis, Article, Language
from corpus.models.batch import Batch

__all__ = ["Analysis", "Article", "Batch", "Language"]
