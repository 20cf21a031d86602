from games.realtime.hub import Topic

RUSH_BOARDS: Topic[None] = Topic("rush boards")
