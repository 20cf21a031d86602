from games.realtime.hub import Topic


def leaderboard_topic(challenge_id: int) -> Topic[None]:
    return Topic(f"leaderboard {challenge_id}")
