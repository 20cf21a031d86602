"""Configs in URLs: this site's query, and the Base64 of the 2011 demonstration page."""

import base64
import json
import re
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode

from .config import FLAGS, SHADE_RESTRICTIONS, Config, PuzzleError, is_whole

MAX_URL_LENGTH = 32_768
_BASE64_JSON = re.compile(r"(ey[A-Za-z0-9+/_ -]+)=*(?:&|$)")
_TRACKING = re.compile(r"utm_\w+|fbclid|gclid")
_SWITCHES = {"1": True, "true": True, "on": True, "": True, "0": False, "false": False, "off": False}
_RESTRICTIONS_2011 = {
    "clock": "clockwise",
    "counter": "counterclockwise",
    "different": "no_different_shade",
    "same": "no_same_shade",
    "group": "distinct_group",
}


def query_of(config: Config) -> str:
    """
    >>> query_of({"disks": 5, "stars": [2], "random": True})
    'disks=5&stars=[2]&random=true'
    """
    pairs = {k: v if k == "restriction" else json.dumps(v, separators=(",", ":")) for k, v in config.items()}
    return urlencode(pairs, safe="[],")


def config_from_url(url: str) -> Config:
    if not isinstance(url, str) or len(url) > MAX_URL_LENGTH:
        raise PuzzleError(f"A puzzle's URL is text of at most {MAX_URL_LENGTH:,} characters.")
    query = url.strip().partition("#")[0].split("?", 1)[-1]
    if encoded := _BASE64_JSON.match(unquote(query)):
        return _from_2011(encoded[1])
    if "=" not in query:
        raise PuzzleError("This URL holds no puzzle. One that does looks like /sandbox/?disks=5&towers=4.")
    config: Config = {}
    for key, text in parse_qsl(query, keep_blank_values=True):
        if _TRACKING.fullmatch(key):
            continue
        value = _read_value(key, text)
        if key == "stars" and isinstance(value, list) and isinstance(config.get(key), list):
            config[key] += value
        elif config.setdefault(key, value) != value:
            raise PuzzleError(f"The URL gives {key[:40]!r} twice. Keep one.", (key[:40],))
    return config


def _read_value(key: str, text: str) -> Any:
    if key in FLAGS:
        return _SWITCHES.get(text.lower(), text)
    if key == "stars" and not text.startswith("["):
        text = f"[{text}]"
    try:
        return json.loads(text) if text else None
    except (ValueError, RecursionError):
        return text


def _from_2011(encoded: str) -> Config:
    try:
        page = json.loads(base64.urlsafe_b64decode(encoded.replace(" ", "+") + "=="))
    except (ValueError, RecursionError):
        page = None
    if not isinstance(page, dict) or not isinstance(page.get("count"), dict):
        raise PuzzleError("This looks like a URL of the 2011 page, but it is damaged. Copy it again, whole.")
    counts = {"disks": "disks", "per": "towers", "stacks": "stacks", "shades": "shades"}
    config = {
        ours: _number(page["count"][theirs]) for theirs, ours in counts.items() if theirs in page["count"]
    }
    for key in FLAGS:
        value = page.get("size" if key == "equal_sizes" else key, False)
        config[key] = bool(value) if value in (0, 1) else value
    restriction = page.get("restriction", "none")
    config["restriction"] = _RESTRICTIONS_2011.get(str(restriction), restriction)
    stars = page.get("stars", [])
    config["stars"] = [s + 1 if is_whole(s) else s for s in stars] if isinstance(stars, list) else stars
    top = page.get("top", "Any")
    config["top_shade"] = None if top == "Any" else _number(top)
    if not (config["change"] and config["restriction"] in SHADE_RESTRICTIONS):
        # That page hides these two settings where they have no effect, and still writes them.
        config.update(top_shade=None, home=False)
    return config


def _number(value: Any) -> Any:
    return int(value) if isinstance(value, str) and re.fullmatch(r"[0-9]{1,4}", value) else value
