"""Comparing what a release did with what the code does now."""

PROSE = {"description", "summary", "title", "operationId", "tags", "example", "info"}
_OF_A_PAR = {"par", "par_text", "proven", "method", "description"}


def losses(old, new, *, lists_may_grow=False, path=""):
    """Where `new` no longer holds what `old` did. It may have more keys. A type in `old` stands for any such value."""
    if isinstance(old, dict) and isinstance(new, dict):
        keys = list(old)
    elif isinstance(old, list) and isinstance(new, list):
        if len(new) < len(old) or (len(new) > len(old) and not lists_may_grow):
            return [f"{path}: {old!r} is now {new!r}"]
        keys = range(len(old))
    else:
        return [] if _is_same(old, new) else [f"{path}: {old!r} is now {new!r}"]
    found = []
    for key in keys:
        if isinstance(new, dict) and key not in new:
            found.append(f"{path}/{key} is gone")
        else:
            found += losses(old[key], new[key], lists_may_grow=lists_may_grow, path=f"{path}/{key}")
    return found


def _is_same(old, new):
    if isinstance(old, type):
        return type(new) is old
    return old == new and isinstance(old, bool) == isinstance(new, bool)  # To Python, True == 1.


def without_prose(value, is_fields=False):
    """An OpenAPI schema without its English."""
    if isinstance(value, dict):
        kept = {key: item for key, item in value.items() if is_fields or key not in PROSE}
        return {key: without_prose(item, key == "properties" and not is_fields) for key, item in kept.items()}
    return [without_prose(item) for item in value] if isinstance(value, list) else value


def without_improvements(old, new):
    """A release's list of puzzles, without what may get better: their number, and a par that was not proven."""
    now = {puzzle["slug"]: puzzle for puzzle in new["puzzles"]}
    puzzles = [
        {key: value for key, value in puzzle.items() if key not in _OF_A_PAR}
        if not puzzle["proven"] and now[puzzle["slug"]]["par"] < puzzle["par"]
        else puzzle
        for puzzle in old["puzzles"]
    ]
    return {"count": max(old["count"], new["count"]), "puzzles": puzzles}


def with_grown_collections(old, new):
    """A release's profile, where each collection may have gained challenges."""
    pairs = zip(old["collections"], new["collections"], strict=False)
    return old | {"collections": [was | {"total": max(was["total"], now["total"])} for was, now in pairs]}
