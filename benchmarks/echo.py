"""The yardstick for the race benchmark: a stock Channels consumer that only echoes."""

from typing import Any

import django
from channels.generic.websocket import AsyncJsonWebsocketConsumer


class Echo(AsyncJsonWebsocketConsumer):
    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        await self.send_json(content)


django.setup()
application = Echo.as_asgi()
