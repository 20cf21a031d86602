from django.apps import AppConfig


class TrainingConfig(AppConfig):
    name = "games.training"

    def ready(self) -> None:
        from . import receivers  # noqa: F401
