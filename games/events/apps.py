from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "games.events"

    def ready(self) -> None:
        from . import receivers  # noqa: F401
