from django.apps import AppConfig


class RealtimeConfig(AppConfig):
    name = "games.realtime"

    def ready(self) -> None:
        from . import receivers  # noqa: F401
