"""What has changed between two `room` messages, for a client that asked for the lean form."""

from games.realtime.messages import Outgoing


def difference(old: Outgoing, new: Outgoing) -> Outgoing:
    """The fields of a `change` message. Parts that are the same are left out.

    >>> old = {"title": "A", "race": None, "members": [{"id": 1, "ready": False}, {"id": 2, "ready": False}]}
    >>> difference(old, old | {"members": [{"id": 2, "ready": True}]})
    {'members': [{'id': 2, 'ready': True}], 'gone': [1]}
    """
    room, race, seats = _changed(old, new), {}, []
    room.pop("members", None)
    if old["race"] and new["race"] and old["race"]["round"] == new["race"]["round"]:
        room.pop("race", None)
        race = _changed(old["race"], new["race"])
        race.pop("seats", None)
        seats = _patches(old["race"]["seats"], new["race"]["seats"], "seat")
    still_here = {member["id"] for member in new["members"]}
    parts = {
        "room": room,
        "race": race,
        "seats": seats,
        "members": _patches(old["members"], new["members"], "id"),
        "gone": [member["id"] for member in old["members"] if member["id"] not in still_here],
    }
    return {name: part for name, part in parts.items() if part}


def _changed(old: Outgoing, new: Outgoing) -> Outgoing:
    return {key: value for key, value in new.items() if key not in old or old[key] != value}


def _patches(old: list[Outgoing], new: list[Outgoing], key: str) -> list[Outgoing]:
    before = {item[key]: item for item in old}
    return [
        {key: item[key]} | _changed(before.get(item[key], {}), item)
        for item in new
        if item != before.get(item[key])
    ]
