"""Who gets through on an open contest that is on. In a group's, the first four roles are outsiders."""

ROLES = ("visitor", "guest", "player", "curator", "member", "entrant", "removed", "organiser")
ALL, ENTRANT, ORGANISER = set(ROLES), {"entrant"}, {"organiser"}
ACCOUNT = ALL - {"visitor", "guest"}

ROUTES = {
    "GET /events/": ALL,
    "GET /events/new/": ACCOUNT,
    "GET /events/<code>/": ALL,
    "POST /events/<code>/": ACCOUNT - {"removed"},
    "GET /events/<code>/projector/": ALL,
    "GET /events/<code>/qr.svg": ALL,
    "GET /events/<code>/standings.csv": ALL,
    "GET /events/<code>/problems/<number>/": ENTRANT,
    "POST /events/<code>/problems/<number>/": ENTRANT,
    "GET /events/<code>/edit/": ORGANISER,
    "GET /events/<code>/manage/": ORGANISER,
    "POST /events/<code>/manage/": ORGANISER,
    "GET /events/<code>/entrants/<pk>/": ALL,
    "POST /events/<code>/entrants/<pk>/": ORGANISER,
    "POST /events/<code>/curate/": {"curator"},
    "POST /race/<code>/knockout/": ORGANISER,
    "GET /api/v1/events": ALL,
    "POST /api/v1/events": ACCOUNT,
    "GET /api/v1/events/<code>": ALL,
    "POST /api/v1/events/<code>/join": ACCOUNT - {"removed"},
    "POST /api/v1/events/<code>/begin": ENTRANT,
    "GET /api/v1/events/<code>/problems/<n>": ENTRANT,
    "POST /api/v1/events/<code>/problems/<n>/submissions": ENTRANT,
    "GET /api/v1/events/<code>/standings": ALL,
}
# test_sockets.py tries these as each role.
MESSAGES = {
    "ws/events/<str:code>/": {"pause"},
    "ws/events/<str:code>/problems/<int:number>/": {"start", "move", "sync", "resign"},
}
