"""Whole games, with a laptop, a scoreboard across the network and phones. Every card word starts with "zq"."""

import csv

from playwright.sync_api import expect

from tests.table.browser import before_the_review, button, fits, flashes, scores, stage
from tests.table.party import overhear, secret_deck, settings
from tests.virtual_audio import until

INKED = """() => {
    const canvas = document.querySelector("canvas");
    return canvas?.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3] > 0;
}"""


def draw(page):
    box = page.locator("canvas").bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 20, box["y"] + box["height"] / 2, steps=3)
    page.mouse.up()


def test_taboo(host, devices, ear, tmp_path):
    party = host(settings(decks=[secret_deck(tmp_path)]), lambda: ear, start=True, roll_call=False)
    laptop, scoreboard = devices.laptop(party), devices.scoreboard(party)
    giver, opponent, guesser = (devices.phone(party, name) for name in ("Ada", "Ben", "Cy"))
    assert not guesser.evaluate("isSecureContext")
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Pass the laptop to Ada")
    expect(laptop.locator(".caption")).to_have_text("Ada, your turn.")
    assert "zq" not in "".join(laptop.received)
    flashed = flashes(scoreboard)

    button(giver, "I'm ready").tap()
    stage(laptop, "turn")
    first = party.session.state.live.card
    for page in (laptop, giver, opponent):
        expect(page.locator(".card h2")).to_have_text(first.answer)
    overhear(ear, "doubt", first.taboo[0], nearly="buzz", speaker="Ada")
    expect(laptop.locator(".heard")).to_contain_text(first.taboo[0])
    button(giver, "Correct").tap()
    scores(opponent, 1, 0)
    button(opponent, "Buzz").tap()
    scores(scoreboard, 1, 1)
    assert flashed()[-1] == {"text": "Buzz!called by Ben+1 Foxes", "fills": True}
    scores(laptop, 1, 1)
    button(laptop, "Undo").click()
    scores(laptop, 1, 0)
    button(laptop, "Pass").click()
    opponent.reload()  # as a phone does that has slept for long
    expect(opponent.locator(".card")).to_be_visible()
    assert all(map(fits, (laptop, scoreboard, giver, opponent, guesser)))

    party.end_the_clock()
    for page in (guesser, scoreboard):
        assert "zq" not in before_the_review(page)
    expect(laptop.locator(".play h2")).to_have_count(4)
    expect(laptop.locator(".doubt")).to_contain_text(f"May have been a slip: “{first.taboo[0]}” from Ada")
    button(laptop, f"Replay the doubt on {first.answer}").click()
    expect(laptop.locator(".countdown")).to_have_text("Take your time")
    until(lambda: ear.replayed)
    button(laptop.locator(".play.pass"), "Correct").click()
    scores(scoreboard, 2, 0)
    button(laptop, "Go on").click()
    for _ in range(3):
        button(laptop, "I'm ready").click()
        stage(laptop, "turn")
        party.end_the_clock()
        stage(laptop, "review")
        party.end_the_clock()  # nobody objects, so nobody touches it

    for page in (laptop, scoreboard, guesser):
        expect(page.locator(".verdict h1")).to_have_text("The winner Owls")
    expect(scoreboard.locator("tbody th")).to_have_text(["Ada", "Ben", "Cy", "Dee"], use_inner_text=True)
    expect(scoreboard.locator(".chart polyline")).to_have_count(2)
    with laptop.expect_download() as saving:
        button(laptop, "Save CSV").click()
    rows = list(csv.reader(saving.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert rows[1] == ["1", "Owls", "Ada", first.answer, "correct", "1", "0"] and len(rows) == 8
    laptop.emulate_media(media="print")
    expect(laptop.locator(".controls")).to_be_hidden()
    expect(laptop.locator("table")).to_be_visible()
    laptop.emulate_media(media="screen")
    button(laptop, "Rematch").click()
    expect(opponent.get_by_role("heading", level=1)).to_have_text("The next giver is You!")


def test_relay(host, devices, tmp_path):
    deck = secret_deck(tmp_path, "sketch")
    party = host(settings("relay", 6, [deck], rounds=1, look_away_seconds=600), start=True)
    laptop, scoreboard = devices.laptop(party), devices.scoreboard(party)
    chosen, opponent, performer = (devices.phone(party, name) for name in ("Ada", "Ben", "Cy"))
    flashed = flashes(laptop)

    button(chosen, "I'm ready").tap()
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Ada and Foxes: look away!")
    assert "zq" not in "".join(laptop.received)
    party.end_the_clock()
    for page in (laptop, performer):
        expect(page.locator(".card")).to_contain_text(party.session.state.live.card.answer)
    button(performer, "Go!").tap()
    for page in (laptop, performer):
        expect(page.locator("canvas")).to_be_visible()
        assert "zq" not in page.content() and fits(page)
    draw(performer)
    until(lambda: scoreboard.evaluate(INKED) and laptop.evaluate(INKED))
    button(opponent, "Foul").tap()
    stage(laptop, "look_away")
    assert flashed() == [{"text": "Foul!", "fills": True}]

    button(laptop, "Go!").click()
    stage(scoreboard, "timer")
    expect(laptop.locator(".paper")).to_have_text("Draw here, or on paper")
    assert not scoreboard.evaluate(INKED) and not laptop.evaluate(INKED)
    draw(laptop)
    until(lambda: scoreboard.evaluate(INKED))
    for _ in range(2):
        party.end_the_clock()
        button(laptop, "Go!").click()
        stage(laptop, "timer")
    party.end_the_clock()
    button(opponent, "Answer").tap()
    stage(laptop, "answer")
    button(laptop, "Right").click()
    for page in (chosen, opponent, scoreboard):
        assert "zq" not in before_the_review(page)
    scores(scoreboard, 0, 1)
    button(laptop, "3 points").click()
    scores(chosen, 3, 0)

    button(laptop, "Go on").click()
    button(opponent, "I'm ready").tap()
    stage(laptop, "look_away")
    party.end_the_clock()
    button(laptop, "Go!").click()
    stage(laptop, "timer")
    button(laptop, "Correct").click()
    button(laptop, "Go on").click()
    expect(scoreboard.locator(".verdict")).to_contain_text("The winner FoxesOwls 3 – Foxes 4")
