"""Challenges to and from JSON."""

import copy
import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, NamedTuple

from bs4 import UnicodeDammit
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import QuerySet
from django.utils import timezone

from games.common.pacing import Pace
from games.common.refusals import Refused
from games.common.transactions import exclusively
from games.hanoi import Puzzle, PuzzleError
from games.hanoi.config import is_storable, is_whole
from games.hanoi.moves import write_log

from . import curation, par, searches, storage
from .models import Challenge, Collection, CollectionEntry, StoredPuzzle

MAX_IMPORT_BYTES = 16 * 2**20
MAX_ROWS = 2000
_TYPES: dict[str, type] = {
    **dict.fromkeys(("slug", "title", "description", "opens_at", "closes_at", "day"), str),
    **dict.fromkeys(("difficulty", "points", "move_limit", "time_limit", "attempt_limit"), int),
    **dict.fromkeys(("withhold_solutions", "published", "archived"), bool),
}
_FENCE = re.compile(r"^```\w*", re.MULTILINE)  # As pasted from a chat or a web page.
_OTHER_KEYS = ("config", "tags", "collections", "solution")
_TYPE_NAMES = {str: "text, with no NUL character", int: "a whole number", bool: "true or false"}


class BadImport(Exception):
    pass


class Imported(NamedTuple):
    added: list[str]
    updated: list[str]

    def __str__(self) -> str:
        return f"{len(self.added)} added, {len(self.updated)} updated"


class _Checked(NamedTuple):
    challenge: Challenge  # Not yet saved.
    solution: bytes
    positions: dict[str, int] | None  # By collection. None leaves it where it is.


def export_challenges(challenges: QuerySet[Challenge]) -> str:
    rows = []
    for challenge in (
        challenges.select_related("puzzle").prefetch_related("entries__collection").order_by("pk")
    ):
        row = {key: getattr(challenge, key) for key in _TYPES}
        row |= {"config": challenge.puzzle.engine.to_config(), "tags": challenge.tag_list}
        row["collections"] = {entry.collection.slug: entry.position for entry in challenge.entries.all()}
        is_given = challenge.puzzle.is_private or challenge.puzzle.method == par.SUBMITTED
        if is_given and (solution := challenge.puzzle.solution()):
            row["solution"] = write_log(solution.moves())
        rows.append(row)
    return json.dumps(rows, indent=2, ensure_ascii=False, default=lambda moment: moment.isoformat()) + "\n"


def read_rows(data: bytes) -> list[Any]:
    if len(data) > MAX_IMPORT_BYTES:
        raise BadImport(f"The file is larger than the limit of {MAX_IMPORT_BYTES // 2**20} MiB.")
    text = (
        UnicodeDammit(data, [json.detect_encoding(data)], user_encodings=["windows-1252"]).unicode_markup
        or ""
    )
    try:
        rows = json.loads(
            _FENCE.sub("", text.rstrip("\x1a")), object_pairs_hook=_without_repeats, parse_float=_number
        )
    except json.JSONDecodeError as error:
        raise BadImport(
            f"The file is not JSON: {error.msg}, at line {error.lineno}, column {error.colno}."
        ) from None
    except (ValueError, RecursionError):
        raise BadImport("The file is not JSON text, or is nested too deeply.") from None
    if not isinstance(rows, list) or len(rows) > MAX_ROWS:
        raise BadImport(f"The file must hold a JSON list of up to {MAX_ROWS:,} challenges.")
    return rows


def import_challenges(rows: list[Any], *, dry_run: bool = False, wait: bool = False) -> Imported:
    """Add or update by slug, all or nothing. With `wait`, a row whose par takes a search gets one."""
    # All solving and checking comes first, so that the transaction is short.
    checked: list[_Checked] = []
    slugs: set[str] = set()
    pace = Pace()
    for number, row in enumerate(rows, 1):
        pace.rest()
        with _naming_the_row(number, row):
            _check_keys(row)
            if row["slug"] in slugs:
                raise ValidationError({"slug": "An earlier row has this slug."})
            checked.append(_checked(row, _puzzle_of(row, wait)))
            if checked[-1].challenge.slug in slugs:
                raise ValidationError({"day": "An earlier row is that day's daily."})
            slugs |= {row["slug"], checked[-1].challenge.slug}
    result = Imported([], [])
    for row, each in zip(rows, checked, strict=True):
        (result.updated if each.challenge.pk else result.added).append(row["slug"])
    if not dry_run:
        try:
            _save(checked)
        except Refused as refusal:
            raise BadImport(refusal.message) from None
        except IntegrityError:
            raise BadImport("Another curator has just added one of these challenges. Try again.") from None
    return result


@contextmanager
def _naming_the_row(number: int, row: Any) -> Iterator[None]:
    """Turns a refusal into one that names the row and the key."""
    slug = row.get("slug") if isinstance(row, dict) else None
    where = f"Row {number}" + (f" ({slug[:60]!r})" if isinstance(slug, str) else "")
    try:
        yield
    except PuzzleError as error:
        raise BadImport(f"{where}, key `config`: {error}") from None
    except ValidationError as error:
        key, messages = next(iter(error.message_dict.items()))
        raise BadImport(f"{where}, key `{key}`: {messages[0]}") from None


def _number(text: str) -> float:
    """Spreadsheets write 20 as 20.0."""
    return int(value) if (value := float(text)).is_integer() else value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise BadImport(f"An object gives the key {key[:40]!r} twice.")
        found[key] = value
    return found


def _check_keys(row: Any) -> None:
    for key in ("slug", "title", "config"):
        if not isinstance(row, dict) or row.get(key) is None:
            raise ValidationError({key: "Missing. Each row is an object with a slug, a title and a config."})
    for key, value in row.items():
        if key not in _TYPES and key not in _OTHER_KEYS:
            raise ValidationError(
                {ascii(key[:40])[1:-1]: f"Unknown. The keys are {', '.join([*_TYPES, *_OTHER_KEYS])}."}
            )
        wanted = _TYPES.get(key, str if key == "solution" else None)
        if (
            wanted
            and value is not None
            and (type(value) is not wanted or (wanted is str and not is_storable(value)))
        ):
            raise ValidationError({key: f"It must be {_TYPE_NAMES[wanted]}."})
    tags, collections = row.get("tags") or [], row.get("collections") or {}
    if not isinstance(tags, list) or not all(map(is_storable, tags)):
        raise ValidationError({"tags": "It must be a list of words."})
    if not isinstance(collections, dict) or not all(
        is_whole(n) and 0 <= n < 10**6 for n in collections.values()
    ):
        raise ValidationError(
            {"collections": 'It gives a position for each collection, such as {"ladder": 3}.'}
        )


def _puzzle_of(row: dict[str, Any], wait: bool) -> StoredPuzzle:
    puzzle = Puzzle.undealt(row["config"])
    if puzzle.needs_deal and puzzle.settings.seed is None:
        # Importing the same file twice must not deal again.
        earlier = StoredPuzzle.objects.filter(challenges__slug=row["slug"]).first()
        if earlier and _is_a_deal_of(earlier.engine, puzzle):
            puzzle = earlier.engine
    stored = storage.deal_and_store(puzzle)
    if wait and stored.is_pending and stored.par is None and not row.get("solution"):
        searches.search_now(stored)
    return stored


def _is_a_deal_of(dealt: Puzzle, undealt: Puzzle) -> bool:
    return not dealt.has_usual_start and dealt == undealt.starting_from(dealt.start)


def _checked(row: dict[str, Any], stored: StoredPuzzle) -> _Checked:
    challenge = Challenge.objects.filter(slug=row["slug"]).first() or Challenge(published=True)
    challenge.puzzle = stored
    for key in row.keys() & _TYPES.keys():
        field: Any = Challenge._meta.get_field(key)
        is_empty = row[key] is None or (row[key] == "" and field.null)
        setattr(challenge, key, field.get_default() if is_empty else row[key])
        if row[key] and key in ("opens_at", "closes_at"):
            setattr(challenge, key, _moment(key, row[key]))
    if "tags" in row:
        challenge.tags = ", ".join(row["tags"] or [])
    challenge.title = challenge.title.strip()
    if len(challenge.description) > 5000:
        raise ValidationError({"description": "It may have 5,000 characters at most."})
    challenge.full_clean()
    solution = curation.replayed_solution(stored, row["solution"].encode()) if row.get("solution") else b""
    if solution and not stored.proven and len(solution) // 2 < (stored.par or math.inf):
        # In memory only, so that the checks see the par that it will have.
        challenge.puzzle = copy.copy(stored)
        challenge.puzzle.status, challenge.puzzle.par_text = "solved", str(len(solution) // 2)
    curation.settle_and_check(challenge)
    challenge.puzzle = stored
    positions = row["collections"] or {} if "collections" in row else None
    for slug in positions or ():
        try:
            _new_collection(slug).clean_fields()
        except ValidationError:
            raise ValidationError({"collections": f"{slug[:60]!r} is not a slug."}) from None
    return _Checked(challenge, solution, positions)


@exclusively()
def _save(checked: list[_Checked]) -> None:
    curation.save_challenges([each.challenge for each in checked])
    for each in checked:
        if each.solution:
            par.offer_solution(each.challenge.puzzle, each.solution, None)
    placed = {each.challenge.pk: each.positions for each in checked if each.positions is not None}
    slugs = {slug for positions in placed.values() for slug in positions}
    missing = slugs - set(Collection.objects.values_list("slug", flat=True))
    Collection.objects.bulk_create(map(_new_collection, sorted(missing)))
    collections = dict(Collection.objects.values_list("slug", "pk"))
    CollectionEntry.objects.filter(challenge__in=placed).delete()
    CollectionEntry.objects.bulk_create(
        CollectionEntry(collection_id=collections[slug], challenge_id=pk, position=position)
        for pk, positions in placed.items()
        for slug, position in positions.items()
    )


def _moment(key: str, text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC) if timezone.is_aware(moment) else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise ValidationError({key: "It must be a time such as 2030-01-31T18:00:00Z."}) from None


def _new_collection(slug: str) -> Collection:
    return Collection(slug=slug, title=slug.replace("-", " ").capitalize(), position=100)
