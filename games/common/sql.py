"""Plain SQL, for the statements that every live run makes.

Building a query in the ORM costs about ten times what running one of these does. Everywhere else, use the ORM.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from .transactions import turn_to_write

M = TypeVar("M", bound=Model)


def rows(statement: str, *values: Any) -> list[tuple[Any, ...]]:
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(statement, _adapted(database, values))
        found: list[tuple[Any, ...]] = cursor.fetchall()
    return found


def execute(statement: str, *values: Any) -> int:
    """How many rows it changed."""
    database = connections[DEFAULT_DB_ALIAS]
    with turn_to_write(), database.cursor() as cursor:
        cursor.execute(statement, _adapted(database, values))
        count: int = cursor.rowcount
    return count


def select(model: type[M], condition: str, *values: Any, without: tuple[str, ...] = ()) -> list[M]:
    """The rows that meet a condition, as instances. Fields named in `without` are deferred."""
    shape = _shape(model, without)
    return shape.instances(rows(f"SELECT {shape.columns} FROM {shape.table} WHERE {condition}", *values))


def first(model: type[M], condition: str, *values: Any, without: tuple[str, ...] = ()) -> M | None:
    found = select(model, f"{condition} LIMIT 1", *values, without=without)
    return found[0] if found else None


def get(model: type[M], pk: int, without: tuple[str, ...] = ()) -> M:
    if found := first(model, "id = %s", pk, without=without):
        return found
    raise model.DoesNotExist  # type: ignore[attr-defined]


def update(model: type[M], changes: str, condition: str, *values: Any) -> list[M]:
    """The rows that it changed, as they now are. Call inside a transaction."""
    shape = _shape(model, ())
    statement = f"UPDATE {shape.table} SET {changes} WHERE {condition} RETURNING {shape.columns}"
    return shape.instances(rows(statement, *values))


def save(instance: Model, *names: str) -> None:
    database, meta = connections[DEFAULT_DB_ALIAS], instance._meta
    fields: list[Any] = [meta.get_field(name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [field.get_db_prep_save(getattr(instance, field.attname), database) for field in fields]
    execute(f"UPDATE {meta.db_table} SET {changes} WHERE id = %s", *values, instance.pk)


def insert(instances: Sequence[Model], on_conflict: str = "") -> None:
    """Save new instances of one model, in one statement. Call inside a transaction.

    They get their ids, unless `on_conflict` says what to do about rows that are there already.
    """
    if not instances:
        return
    database, shape = connections[DEFAULT_DB_ALIAS], _shape(type(instances[0]), ("id",))
    values = [
        field.get_db_prep_save(getattr(instance, field.attname), database)
        for instance in instances
        for field in shape.fields
    ]
    tuples = ", ".join([marks(shape.fields)] * len(instances))
    statement = f"INSERT INTO {shape.table} ({shape.columns}) VALUES {tuples}"
    if on_conflict:
        execute(f"{statement} ON CONFLICT {on_conflict}", *values)
        return
    for instance, (pk,) in zip(instances, sorted(rows(f"{statement} RETURNING id", *values)), strict=True):
        instance.pk = pk
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS


def marks(values: Collection[Any]) -> str:
    """A bracket of placeholders, one for each value."""
    return f"({', '.join(['%s'] * len(values))})"


def _adapted(database: Any, values: Sequence[Any]) -> list[Any]:
    return [
        database.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
        for value in values
    ]


class _Shape:
    """A model's columns, and how Django turns each one's value into Python's."""

    def __init__(self, model: type[Model], without: tuple[str, ...]) -> None:
        database = connections[DEFAULT_DB_ALIAS]
        self.model, self.table = model, model._meta.db_table
        self.fields: list[Any] = [field for field in model._meta.concrete_fields if field.name not in without]
        self.columns = ", ".join(f'"{field.column}"' for field in self.fields)
        self._names = [field.attname for field in self.fields]
        self._converters = [
            (index, converter, column)
            for index, column in enumerate(field.get_col(self.table) for field in self.fields)
            for converter in database.ops.get_db_converters(column) + column.get_db_converters(database)
        ]

    def instances(self, found: list[tuple[Any, ...]]) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        converted = [list(row) for row in found]
        for row in converted:
            for index, converter, column in self._converters:
                row[index] = converter(row[index], column, database)
        return [self.model.from_db(DEFAULT_DB_ALIAS, self._names, row) for row in converted]


_shape = cache(_Shape)
