from django.apps import AppConfig


class LinkingConfig(AppConfig):
    name = "linking"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from annotation import signals
        from linking import services

        signals.candidates_prepared.connect(services.fill_links)
