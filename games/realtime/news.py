from .hub import Topic


def access_topic(player_id: int) -> Topic[None]:
    """Heard when a session or a token of theirs may no longer hold."""
    return Topic(f"player {player_id}")
