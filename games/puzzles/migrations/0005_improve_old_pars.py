from typing import Any

from django.db import migrations

# By slug: what 0.1.0 shipped, and what is true now. A text that an admin has edited is left alone.
CHALLENGES = {
    "linear-four-14": (
        "No formula is known for four towers in a row. At smaller sizes the best solutions beat the server's planner, so this par should fall.",
        "This size is settled: par equals the published optimum. The hunt goes on from 24 disks.",
    ),
    "cyclic-four-14": (
        "One-way traffic on four towers. The planner only moves tidy piles; the shortest solutions spread their disks about.",
        "One-way traffic on four towers. This size is settled: par equals the published optimum.",
    ),
}
COLLECTIONS = {
    "record-hunt": (
        "Nobody here has proved these pars. Submit a shorter solution and it becomes the new par, with your name on it.",
        "Ladders of sizes where no optimum is known. Submit a shorter solution and it becomes the new par, with your name on it. [See the records](/records/).",
    )
}


def improve(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model(name).objects.using(schema_editor.connection.alias)

    unproven = rows("puzzles.StoredPuzzle").filter(proven=False)
    unproven.exclude(method="Frame–Stewart").update(retries_left=3, claimed_at=None)
    for puzzle in unproven.filter(method="submitted solution").defer("plan"):
        # With no such result, it was a curator who gave the solution.
        logs = rows("play.Submission").filter(puzzle=puzzle, moves=int(puzzle.par_text))
        if reached_at := logs.order_by("pk").values_list("created_at", flat=True).first():
            unproven.filter(pk=puzzle.pk).update(is_private=True)
            rows("puzzles.ParStep").create(
                puzzle=puzzle,
                par_text=puzzle.par_text,
                method=puzzle.method,
                holder_id=puzzle.par_holder_id,
                reached_at=reached_at,
            )
    for name, texts in (("puzzles.Challenge", CHALLENGES), ("puzzles.Collection", COLLECTIONS)):
        for slug, (old, new) in texts.items():
            rows(name).filter(slug=slug, description=old).update(description=new)


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0004_add_private_pars"), ("play", "0004_require_puzzle")]

    operations = [migrations.RunPython(improve)]
