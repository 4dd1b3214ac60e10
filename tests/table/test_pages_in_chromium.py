"""The pages one at a time: a first visit, own cards, faults, odd text and odd screens."""

import csv
import json

from playwright.sync_api import expect

from referee.audio import Health
from referee.rules import Team
from referee.store.settings import Settings
from tests.table.browser import button, fits, stage
from tests.table.party import NAME, settings
from tests.table.test_setting_up import PRINTED

MARKUP = "<img src=x onerror=alert(1)>"


def tab_to(page, target):
    target.wait_for()
    for _ in range(60):
        if target.evaluate("element => element === document.activeElement"):
            return page.keyboard
        page.keyboard.press("Tab")
    raise AssertionError(f"the keyboard cannot reach {target}")


def test_a_first_game_by_keyboard_alone(host, devices, ear):
    party = host(Settings(), lambda: ear)
    party.laptop().sees(lambda view: view["listening"]).close()
    page = devices.open(party.server.link(party.table.ticket))
    keys = page.keyboard
    expect(page.get_by_label("Names")).to_be_focused()
    assert "#" not in page.url
    keys.type("Ada\nBen\n")
    expect(page.locator(".game.relay")).to_contain_text("Suggested")
    tab_to(page, page.get_by_role("button", name="House rules")).press("Enter")
    for rule, value in (("Seconds in a turn", "600"), ("A second call", "0"), ("Seconds that the review", "600")):
        tab_to(page, page.get_by_label(rule)).press("ControlOrMeta+a")
        keys.type(f"{value}\n")
    keys.press("Escape")
    expect(page.locator(".tiles")).to_contain_text("3 changed")
    tab_to(page, page.get_by_label("Names")).type("Cy, Dee\n\n")
    stage(page, "roll_call")
    keys.press("s")
    stage(page, "ready")
    tab_to(page, button(page, "Cy")).press("Space")
    expect(page.locator(".name")).to_have_text("Cy")
    keys.press("Enter")
    for key, shown in (("c", 0), ("b", 1), ("p", 2), ("u", 3), ("Space", 2)):
        expect(page.locator(".card li")).to_have_count(5)
        expect(page.locator(".rulings li")).to_have_count(shown)
        keys.press(key)
    expect(page.locator(".card")).to_have_count(0)
    keys.press("Space")
    stage(page, "turn")
    expect(page.locator(".rulings small")).to_have_text(["Correct", "Buzz"])  # in words, not only in colour
    party.end_the_clock()
    tab_to(page, button(page.locator(".play").nth(1), "Void")).press("Enter")
    expect(page.locator(".score b")).to_have_text(["1", "0"])
    tab_to(page, button(page, "Players, or stop early")).press("Enter")
    tab_to(page, button(page, "End the game")).press("Enter")
    tab_to(page, button(page, "Yes, the score stands")).press("Enter")
    stage(page, "over")
    tab_to(page, button(page, "New game")).press("Enter")
    page.reload()
    expect(page.locator(".side li")).to_have_text(["Ada", "Cy", "Ben", "Dee"])


def test_cards_are_dropped_settled_typed_and_there_next_time(host, devices):
    page = devices.laptop(host(settings()))
    page.get_by_label("Names").wait_for()
    files = page.evaluate_handle(
        "text => { const files = new DataTransfer(); files.items.add(new File([text], 'print.csv')); return files }",
        PRINTED.decode(),
    )
    page.dispatch_event(".games", "drop", {"dataTransfer": files})
    page.get_by_role("button", name="Each column is a card").click()
    expect(page.locator(".minis b")).to_have_text(["Moat", "Pizza", "Sun", "Dog"])
    expect(page.locator(".preview")).to_contain_text("Each column is a card, with the answer on top.")
    button(page, "Use these cards").click()
    page.get_by_label("Your cards").fill("Grandma: knitting, like")
    button(page, "Preview").click()
    expect(page.locator(".note")).to_contain_text('"like" is so common')
    button(page, "Use these cards").click()
    expect(page.get_by_role("group", name="Decks").get_by_role("button", pressed=True)).to_have_count(2)
    button(page, "Done").click()
    button(page, "Play by keys").click()
    button(page, "I'm ready").click()
    assert page.locator(".card h2").inner_text() in ("Moat", "Pizza", "Sun", "Dog", "Grandma")
    button(page, "Players, or stop early").click()
    button(page, "Keep it for later").click()
    stage(page, "lobby")

    page = devices.laptop(host())
    page.get_by_role("button", name="Cards").click()
    expect(page.locator(".deck .chip")).to_have_text(["Taboo", "Our cards", "print"])
    button(page, "Done").click()
    button(page, "Resume it").click()
    expect(page.locator(".paused")).to_be_visible()


def test_a_microphone_fault_is_shown_with_what_can_be_done(host, devices, ear, microphone):
    microphone.health = Health("missing", "Plug one in.", broken=True)
    page = devices.laptop(host(settings(), lambda: ear))
    expect(page.locator(".banner")).to_contain_text("The referee can't hear. Plug one in.")
    expect(page.locator(".banner")).to_contain_text("run referee demo")
    button(page, "Play by keys").click()
    stage(page, "ready")
    microphone.health, microphone.level = Health("ok"), 0.5
    expect(page.locator(".meter .lit")).to_have_count(6)
    button(page, "I'm ready").click()
    stage(page, "turn")
    microphone.health = Health("unplugged", "Plug it in again.", broken=True)
    expect(page.locator(".paused")).to_contain_text("cannot hear")
    expect(page.locator(".banner")).to_contain_text("Plug it in again.")
    microphone.health = Health("ok")
    expect(page.locator(".card")).to_be_visible()


def test_odd_names_and_cards_stay_text_and_fit_from_360_px_to_4k(host, devices, tmp_path):
    words = [MARKUP, "Antidisestablishmentarianism", "a b c d e f g h i j k l", "x", "y", "z"]
    (deck := tmp_path / "odd.json").write_text(json.dumps([{"answer": f"=1+1 {MARKUP} (and more)", "taboo": words}]))
    teams = (Team("<b>Bold</b>", (MARKUP, "W" * 30)), Team("@Team", ("Zoë", "李")))
    party = host(Settings("taboo", teams, (str(deck),), house=settings().house))
    page, phone = devices.laptop(party), devices.phone(party, MARKUP)

    def check():
        for width, height in ((360, 640), (800, 1280), (1024, 600), (3840, 2160), (1280, 720)):
            page.set_viewport_size({"width": width, "height": height})
            assert fits(page), (width, height)
        assert fits(phone)
        for each in (page, phone):
            assert MARKUP in each.locator(".screen").text_content()
            assert each.locator("img[src=x]").count() == 0

    button(page, "Play by keys").wait_for()
    check()
    for verb, then in (("Play by keys", "ready"), ("I'm ready", "turn"), (None, "review")):
        button(page, verb).click() if verb else party.end_the_clock()
        stage(page, then), stage(phone, then)
        check()
    party.session.send({"do": "end"})
    stage(page, "over"), stage(phone, "over")
    check()
    row = list(csv.reader(party.post("/laptop/sheet")[1].decode("utf-8-sig").splitlines()))
    assert (row[0][-1], row[1][3][:5]) == ("'@Team", "'=1+1")


def test_a_television_types_the_code_and_a_phone_whose_socket_died_comes_back(host, devices):
    party = host(settings())
    laptop = devices.laptop(party)
    laptop.get_by_role("button", name="Phones & TV").click()
    laptop.get_by_role("switch", name="Let phones").click()
    code = laptop.locator(".invitation b").inner_text()
    television = devices.open(f"http://{NAME}:{party.server.guest.port}/tv")
    for typed, shown in (("nope", "That code is not this game's."), (code.lower(), "Gather round!")):
        television.get_by_label("Code").fill(typed)
        television.keyboard.press("Enter")
        expect(television.get_by_text(shown)).to_be_visible()

    phone = devices.phone(party, "Ben")
    with phone.expect_websocket():
        phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator(".me")).to_have_text("Ben")
    button(laptop, "Free Ben's seat").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Who are you?")

    with laptop.expect_popup() as opening:
        button(laptop, "Open the scoreboard").click()
    expect(opening.value.get_by_text("Gather round!")).to_be_visible()
    stranger = devices.open(party.address("home"))
    expect(stranger.get_by_role("heading")).to_have_text("This page needs its key")
