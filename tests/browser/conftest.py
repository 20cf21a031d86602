import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness.browser import launch

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    # For one module at a time: Django refuses the database while Playwright's event loop is running.
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser, cleanup):
    """A page for a server or for one of its clients. A script error or a blocked resource fails the test."""
    faults = []

    def open_page(where, **options):
        context = cleanup.enter_context(browser.new_context(base_url=where.url, **options))
        cookies = getattr(where, "cookies", {})
        context.add_cookies(
            [{"name": name, "value": value, "url": where.url} for name, value in cookies.items()]
        )
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on(
            "console",
            lambda message: "Content Security Policy" in message.text and faults.append(message.text),
        )
        return page

    yield open_page
    assert faults == []
