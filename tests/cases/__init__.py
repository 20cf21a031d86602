import json
from pathlib import Path


def cases(name):
    return [json.loads(line) for line in (Path(__file__).parent / f"{name}.jsonl").read_text().splitlines()]
