"""What a new server starts with. Each thing is loaded once and is the admins' from then on."""

import tomllib
from pathlib import Path

from django.contrib.auth.models import Group, Permission

from games.common.transactions import serialized

from .exchange import import_challenges
from .models import Challenge, Collection, LoadedStarter

CURATORS = "Curators"


@serialized()
def load_starters() -> None:
    loaded = set(LoadedStarter.objects.values_list("name", flat=True))

    def is_first_time(name: str) -> bool:
        return name not in loaded and bool(LoadedStarter.objects.create(name=name))

    if is_first_time("group curators"):
        models = ("challenge", "collection", "collectionentry")
        rights = Permission.objects.filter(content_type__app_label="puzzles", content_type__model__in=models)
        Group.objects.get_or_create(name=CURATORS)[0].permissions.add(*rights)
    shipped = tomllib.loads(Path(__file__).with_name("starters.toml").read_text(encoding="utf-8"))
    for order, (slug, collection) in enumerate(shipped.items()):
        if is_first_time(f"collection {slug}"):
            fields = {
                "title": collection["title"],
                "description": collection["description"],
                "position": order,
            }
            Collection.objects.get_or_create(slug=slug, defaults=fields)
        is_kept = Collection.objects.filter(slug=slug).exists()
        import_challenges(
            [
                {**row, "collections": {slug: position} if is_kept else {}}
                for position, row in enumerate(collection["challenges"], 1)
                if is_first_time(f"challenge {row['slug']}")
                and not Challenge.objects.filter(slug=row["slug"]).exists()
            ],
            wait=True,
        )
