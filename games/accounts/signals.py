"""How this app speaks upward. Each is sent inside the transaction that makes the change."""

from django.dispatch import Signal

guest_claimed = Signal()  # guest, player: the guest's results become the player's. The same row, on sign-up.
standing_changed = Signal()  # player: signed up, merged into, renamed, banned or restored.
player_leaving = Signal()  # player: about to be deleted.
access_revoked = Signal()  # player_id: banned, deleted, or a token revoked.
