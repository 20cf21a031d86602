from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def press(page, moves):
    page.keyboard.type("".join(f"{source}{target}" for source, target in moves))


def tower(page, number):
    return page.locator(f"[data-tower='{number}']")


def wait_for_go(page):
    expect(tower(page, 1)).to_have_attribute("aria-disabled", "false")


def note(page):
    return page.locator(".board .note")
