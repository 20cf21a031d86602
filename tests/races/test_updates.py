"""What the sockets in a room are sent."""

from tests.harness.racing import caught_up, member_named, quick_match, seated

HOPELESS = "disks=100&towers=5&stacks=5&random=true&shuffle=true"


def patched(items, patches, key):
    by_key = {item[key]: item for item in items}
    for patch in patches:
        by_key[patch[key]] = by_key.get(patch[key], {}) | patch
    return [item for _, item in sorted(by_key.items())]


def with_change(room, change):
    room = room | change.get("room", {}) | {"you": change.get("you", room["you"])}
    members = patched(room["members"], change.get("members", []), "id")
    room["members"] = [member for member in members if member["id"] not in change.get("gone", [])]
    if race := room["race"]:
        seats = patched(race["seats"], change.get("seats", []), "seat")
        room["race"] = race | change.get("race", {}) | {"seats": seats}
    return room


def rooms_heard(socket):
    """Each state that the socket has known its room in."""
    rooms = []
    for message in caught_up(socket):
        if message["type"] == "room":
            rooms.append({key: value for key, value in message.items() if key not in ("now", "progress")})
        elif message["type"] == "change":
            rooms.append(with_change(rooms[-1], message))
    return rooms


def test_a_connect_or_a_sync_answers_only_the_asker(server, connect):
    host = server.client().signed_up()
    code = host.open_room("classic-3")
    others = [connect(host, f"/ws/race/{code}/"), connect(server.client(), f"/ws/race/{code}/?lean")]
    for socket in others:
        socket.until("room")
    for client, query in ((server.client(), ""), (host, "?lean")):
        asker = connect(client, f"/ws/race/{code}/{query}")
        asker.until("room"), asker.send("sync"), asker.until("room")
    asker.send("ready")  # A change, which comes after anything that those set off.
    others[0].until("room", lambda room: room["members"][0]["ready"]), others[1].until("change")
    assert [len(caught_up(socket)) for socket in others] == [2, 2]


def test_changes_add_up_to_the_whole_room(server, connect):
    teacher, ada, guest = server.client().signed_up(), server.client().signed_up(), server.client().as_guest()
    code = teacher.open_room("classic-3")
    pairs = [
        [connect(client, f"/ws/race/{code}/?watch{query}") for query in ("", "&lean")]
        for client in (server.client(), teacher)
    ]
    for pair in pairs:
        pair[0].until("room"), pair[1].until("room")
    host = seated(connect, teacher, code, playing=False)
    first, second = seated(connect, ada, code), seated(connect, guest, code, nickname="Bo")
    host.send("start"), first.finish(), second.finish(), host.until("room", status="finished")
    host.send("choose", puzzle="disks=3&random=1"), host.until("room", has_new_puzzle=True)
    first.send("ready"), host.until("room", lambda room: member_named(room, ada.name)["ready"])
    host.send("start"), second.finish(), first.until("attempt", status="playing"), first.send("leave")
    room = host.until("room", lambda room: room["race"]["round"] == 2, status="finished")
    host.send("remove", member=member_named(room, "Bo")["id"])
    for whole, lean in pairs:
        whole.until("room", lambda room: room["removed"])
        assert rooms_heard(lean) == rooms_heard(whole)
        # A whole room comes first, and as the dealt round hides the boards and shows them again.
        assert sum(message["type"] == "room" for message in lean.heard) == 3


def test_a_racers_changes_add_up_through_a_rematch(server, connect):
    players = [server.client().signed_up() for _ in range(2)]
    path = f"/ws/race/{quick_match(connect, players)}/"
    lean, rival = connect(players[0], f"{path}?lean"), connect(players[1], path)
    for number in (1, 2):
        rival.finish(), lean.finish()
        rival.until("room", lambda room: room["race"]["round"] == number, status="finished")  # noqa: B023
        added_up = rooms_heard(lean)[-1]
        lean.send("sync")
        assert rooms_heard(lean)[-1] == added_up
        assert all(seat["rating_change"] for seat in added_up["race"]["seats"])
        if number == 1:
            lean.send("ready"), rival.send("ready")


def test_fifty_guests_with_long_nicknames_hear_the_result(server, connect):
    teacher = server.client().signed_up()
    code = teacher.open_room("classic-5")
    host = seated(connect, teacher, code, playing=False)
    names = [f"{'Ж' * 18}{number:02}" for number in range(50)]
    # One takes whole rooms, which are the large messages. Fifty such would take this test long to read.
    queries = ["", *["?lean"] * 49]
    guests = [connect(server.client().as_guest(), f"/ws/race/{code}/{query}") for query in queries]
    for guest, name in zip(guests, names, strict=True):
        guest.send("join", nickname=name)
    host.until("room", lambda room: len(room["members"]) == 51), host.send("start")
    for guest in guests:
        guest.finish()
    guests[0].until("room", status="finished")
    for guest in guests:
        seats = rooms_heard(guest)[-1]["race"]["seats"]
        assert sorted(seat["player"] for seat in seats if seat["place"]) == names


def test_hopeless_deals_hold_up_no_socket_and_no_result(server, connect):
    hosts = [server.client().signed_up() for _ in range(9)]
    codes = [host.open_room("classic-3") for host in hosts]
    runner, *choosers = (seated(connect, host, code) for host, code in zip(hosts, codes, strict=True))
    attempt = runner.begin()
    for chooser in choosers:
        chooser.send("choose", puzzle=HOPELESS)
    spectator = connect(server.client().as_guest(), f"/ws/race/{codes[0]}/")
    spectator.until("room"), runner.finish(attempt)
    finished = spectator.until("room", status="finished")["now"]
    for chooser in choosers:
        chooser.send("ping")
    # A socket answers in order, so each pong is timed after its refusal.
    assert finished < min(chooser.until("pong")["now"] for chooser in choosers)
    assert {chooser.until("error")["code"] for chooser in choosers} <= {"bad_puzzle", "busy"}
