"""Who gets through to each of a group's routes. A stranger organises another group."""

ROLES = ("visitor", "guest", "stranger", "admin", "pupil", "member", "organiser")
MEMBERS, ORGANISER = {"pupil", "member", "organiser"}, {"organiser"}
GROUP_ROUTES = {
    "GET /groups/": set(ROLES),
    "GET /groups/join/": {"stranger", "admin", *MEMBERS},
    "GET /groups/<code>/": MEMBERS,
    "GET /groups/<code>/qr.svg": ORGANISER,
    "GET /groups/<code>/delete/": ORGANISER,
    "GET /groups/<code>/roster/": ORGANISER,
    "GET /groups/<code>/roster/<row_id>/": ORGANISER,
    "GET /groups/<code>/grades/": ORGANISER,
    "POST /groups/<code>/hiding/": ORGANISER,
}
# Each form, by its `action`.
GROUP_FORMS = {
    "POST /groups/ create": {"stranger", "admin", "member", "organiser"},
    "POST /groups/<code>/ leave": {"member"},
    **{f"POST /groups/<code>/ {action}": ORGANISER for action in ("rename", "code", "remove", "demote")},
    "POST /groups/<code>/ promote": set(),  # It names a pupil.
    "POST /groups/<code>/delete/": ORGANISER,
    **{f"POST /groups/<code>/roster/ {action}": ORGANISER for action in ("preview", "import", "confirm", "make", "reset")},
    **{f"POST /groups/<code>/roster/<row_id>/ {action}": ORGANISER for action in ("save", "delete", "reset")},
}  # fmt: skip
