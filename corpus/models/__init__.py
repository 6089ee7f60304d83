from corpus.models.article import CHUNK_SIZE, Analysis, Article, Language
from corpus.models.batch import Batch, Chunk, Part, Remark

__all__ = ["CHUNK_SIZE", "Analysis", "Article", "Batch", "Chunk", "Language", "Part", "Remark"]
