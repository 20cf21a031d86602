from games.realtime.hub import Topic


def event_topic(event_id: int) -> Topic[None]:
    return Topic(f"event {event_id}")
