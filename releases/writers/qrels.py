from corpus.formats.judgments import GRADES
from releases.contents import FinalLabel, ReleasedTopic
from releases.output import Output
from releases.writers.base import Writer, token


class QrelsWriter(Writer):
    def __init__(self, output: Output) -> None:
        self._file = output.stream("topics.qrels")

    def topic(self, topic: ReleasedTopic, labels: list[FinalLabel]) -> None:
        topic_id = token(topic.id)
        self._file.writelines(f"{topic_id} 0 {token(label.article_id)} {GRADES[label.label]}\n" for label in labels)
