from django.apps import AppConfig


class LinkingConfig(AppConfig):
    name = "linking"

    def ready(self) -> None:
        from annotation import signals
        from linking import services

        signals.candidates_prepared.connect(services.fill_links)
