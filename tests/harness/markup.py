"""Text that would be markup if a page let it, and a check that none has."""

import html.parser

HOSTILE = '<img src=x onerror=alert(1)>"</script>'


class Markup(html.parser.HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert "onerror" not in dict(attributes)
        assert not dict(attributes).get("href", "").startswith("javascript")
