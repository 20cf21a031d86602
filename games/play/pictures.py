"""A puzzle's start as a still picture: a small one for lists, and one with a time for a link's preview."""

import colorsys
from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

Spec = dict[str, Any]

# drawing.js has the same colours.
_STACK_HUES = (205, 22, 145, 290, 48)
_SMALLEST_HUE, _LARGEST_HUE = 22, 212
_LIGHTNESS = {1: 0.67, 2: 0.85, 3: 0.5}  # By shade.
_PREVIEW = {"page": "#15181c", "ink": "#e8eaed", "muted": "#a3acb8", "peg": "#4a5461", "goal": "#74bdea"}


class Slab(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str  # Or `peg` or `goal`, which follow the theme.

    @property
    def radius(self) -> float:
        return min(self.width, self.height) * 0.42


def as_svg(spec: Spec) -> SafeString:
    """It holds only numbers and colours."""
    rects = "".join(
        f'<rect x="{slab.x:.1f}" y="{slab.y:.1f}" width="{slab.width:.1f}" height="{slab.height:.1f}" '
        f'rx="{slab.radius:.1f}" {"fill" if slab.colour[0] == "#" else "class"}="{slab.colour}"/>'
        for slab in _slabs(spec, 240, 84)
    )
    return SafeString(f'<svg class="picture" viewBox="0 0 240 84" aria-hidden="true">{rects}</svg>')


def as_png(spec: Spec, headline: str, detail: str) -> bytes:
    """The font has only Latin letters, so give it no user's text."""
    from PIL import Image, ImageDraw, ImageFont  # Here, so that no process pays for it at its start.

    image = Image.new("RGB", (1200, 630), _PREVIEW["page"])
    pen = ImageDraw.Draw(image)
    pen.text((600, 110), headline, _PREVIEW["ink"], ImageFont.load_default(104), "mm")
    pen.text((600, 200), detail, _PREVIEW["muted"], ImageFont.load_default(40), "mm")
    for slab in _slabs(spec, 1000, 320):
        left, top = 100 + slab.x, 260 + slab.y
        box = (left, top, left + slab.width, top + slab.height)
        pen.rounded_rectangle(box, slab.radius, _PREVIEW.get(slab.colour, slab.colour))
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _slabs(spec: Spec, width: float, height: float) -> Iterator[Slab]:
    """Where the start is hidden, the goal stands in grey."""
    cell, base, disks = width / spec["towers"], height / 24, spec["disks"]
    start = spec["start"] or spec["goal"]
    thickness = min((height - base) / (max(disks, *map(len, start)) + 0.6), cell * 0.22)
    narrowest = max(0.62 - 0.045 * disks, 0.28)
    for index, (tower, goal) in enumerate(zip(start, spec["goal"], strict=True)):
        middle, peg = (index + 0.5) * cell, min(base, cell / 8)
        yield Slab(middle - peg / 2, 0, peg, height, "peg")
        yield Slab(middle - cell * 0.48, height - base, cell * 0.96, base, "goal" if goal else "peg")
        for level, (size, stack, shade) in enumerate(tower, 1):
            share = (size - 1) / max(disks - 1, 1)
            wide = cell * (narrowest + (0.94 - narrowest) * share)
            top = height - base - level * thickness
            colour = _colour(spec, share, stack, shade) if spec["start"] else "peg"
            yield Slab(middle - wide / 2, top, wide, thickness * 0.92, colour)


def _colour(spec: Spec, share: float, stack: int, shade: int) -> str:
    by_size = _SMALLEST_HUE + (_LARGEST_HUE - _SMALLEST_HUE) * share
    hue = _STACK_HUES[stack - 1] if spec["stacks"] > 1 or spec["shades"] > 1 else by_size
    green = max(1 - abs(hue - 130) / 90, 0)
    channels = colorsys.hls_to_rgb(hue / 360, _LIGHTNESS[shade] - 0.1 * green, 0.82 - 0.42 * green)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
