from games.realtime.hub import Topic

STANDINGS: Topic[None] = Topic("standings")  # Anything that a site-wide table or a group's leaderboard shows.


def leaderboard_topic(challenge_id: int) -> Topic[None]:
    return Topic(f"leaderboard {challenge_id}")
