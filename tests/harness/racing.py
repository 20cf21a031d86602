"""Getting players into rooms and races, over real sockets."""

_QUEUE = """
from games.accounts.models import Player
from games.races.models import Ticket
players = Player.objects.filter(username__in={names!r})
Ticket.objects.bulk_create(Ticket(player=player, pool={pool!r}, rating=1500) for player in players)
"""


def seated(connect, client, code, query="", **fields):
    socket = connect(client, f"/ws/race/{code}/{query}")
    socket.send("join", **fields)
    socket.until("room", lambda room: room["you"]["member"])
    return socket


def quick_match(connect, players, pool="classic-5"):
    """The code of the room in which two players meet."""
    lobbies = [connect(player, "/ws/lobby/") for player in players]
    for lobby in lobbies:
        lobby.send("seek", pool=pool)
    return _matched(lobbies)


def crowded_match(server, connect, players, pool="classic-5"):
    """Three or four. They are queued in one statement, or the first two would be paired at once."""
    server.shell(_QUEUE.format(names=[player.name for player in players], pool=pool))
    return _matched([connect(player, "/ws/lobby/") for player in players])


def caught_up(socket):
    """Everything that the socket has been sent so far."""
    socket.send("ping"), socket.until("pong")
    return [message for message in socket.heard if message["type"] != "pong"]


def member_named(room, name):
    return next((member for member in room["members"] if member["name"] == name), None)


def _matched(lobbies):
    (code,) = {lobby.until("lobby", lambda state: state["you"]["race"])["you"]["race"] for lobby in lobbies}
    for lobby in lobbies:
        lobby.close()
    return code
