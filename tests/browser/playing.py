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


def enter_room(new_page, client, code, nickname=None, **looks):
    """A page in a private room. A guest who is not in it yet joins with the nickname."""
    page = new_page(client, **looks)
    page.goto(f"/race/{code}/")
    if nickname:
        page.get_by_label("Your nickname").fill(nickname)
        page.get_by_role("button", name="Join the race").dblclick()
    expect(page.get_by_role("button", name="Leave the room")).to_be_visible()
    return page


def seat_guest(server, connect, code, nickname):
    """A racer on a plain socket, which costs far less than a page."""
    socket = connect(server.client().as_guest(), f"/ws/race/{code}/?lean")
    socket.until("room")
    socket.send("join", nickname=nickname)
    socket.until("change", lambda change: change.get("you", {}).get("member"))
    return socket


def quick_match(pages, pool="classic-5"):
    for page in pages:
        page.goto("/races/")
        page.locator(f"[data-pool={pool}]").click()
    for page in pages:
        wait_for_go(page)
