import random
from datetime import timedelta

import pytest
from django.utils import timezone

from games.play.models import Submission
from hanoi_site import player_changes
from leaderboard.models import Best
from leaderboard.rebuild import rebuild
from tests.factories import new_challenge, new_player, run

pytestmark = pytest.mark.django_db(transaction=True)


def test_lifting_a_ban_restores_the_bests_and_records_of_a_long_history():
    chance, challenge, players = random.Random(4), new_challenge(), [new_player(), new_player()]
    for days_ago in range(29, -1, -1):
        result = run(chance.choice(players), challenge, chance.randrange(3), chance.randrange(5, 12) * 1000)
        Submission.objects.filter(pk=result.pk).update(created_at=timezone.now() - timedelta(days=days_ago))
    rebuild()
    for is_active in (False, True):
        players[0].is_active = is_active
        player_changes.save_player(players[0])
        assert Best.objects.filter(player=players[0]).exists() == is_active
        assert rebuild() == []
