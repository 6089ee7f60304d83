"""The stages of a build, as progress bars name them."""

from jobs.errors import gettext_noop

READING = gettext_noop("1 of 7: reading the pages")
MENTIONS = gettext_noop("2 of 7: collecting anchors and titles")
KEYNESS = gettext_noop("3 of 7: counting mentions")
GRAPH = gettext_noop("4 of 7: writing the link graph")
TOPIC_MODEL = gettext_noop("5 of 7: fitting the topic model")
TOPICS = gettext_noop("6 of 7: finding each page's topics")
TRAINING = gettext_noop("7 of 7: training the rankers")
