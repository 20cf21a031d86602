"""Template filters that every page has."""

from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

register = template.Library()
# No raw HTML, and no images, which would load from other hosts. Script links are refused by default.
_markdown = MarkdownIt("commonmark", {"html": False}).disable("image")


@register.filter
def clock(ms: object) -> str:
    if not isinstance(ms, int):
        return "–"
    minutes, hundredths = divmod(ms // 10, 6000)
    return f"{minutes}:{hundredths // 100:02}.{hundredths % 100:02}"


@register.filter
def commas(number: object) -> str:
    return f"{number:,}" if isinstance(number, int) else "–"


@register.filter
def percent(share: object) -> str:
    """Rounded down, so that only par shows as 100%."""
    return f"{int(share * 100 + 1e-9)}%" if isinstance(share, float) else "–"


@register.filter
def markdown(text: str) -> SafeString:
    return SafeString(_markdown.render(text))
