"""A whole game of Taboo with no press: synthetic players, the virtual microphone and the real ear."""

import json
import time
from itertools import count

from playwright.sync_api import expect

from referee.listening import open_listener
from referee.rules.setup import split
from referee.store.settings import Settings
from tests.table.browser import before_the_review, flashes, scores, stage
from tests.table.party import Party, settings
from tests.talk import ANSWER, CARDS, CLUE, PLAYERS, SLIP, clip
from tests.virtual_audio import until

TRIES = 6
BREATH = 0.5  # seconds between one player and the next
PATIENCE = 3.0  # seconds, after which a player says it again


def insist(room, session, player, line):
    """Until the game has moved on."""

    def progress():
        return session.state.stage, len(session.state.plays)

    before = progress()
    for attempt in count(1):
        session.finish_speaking()
        room.say(clip(player, line))
        again = time.monotonic() + PATIENCE
        until(lambda again=again: progress() != before or time.monotonic() > again)
        if progress() != before:
            return
        assert attempt < TRIES, f"{player} was not heard: {line}"


def knowing_the_players():
    """As after a roll call, which would take another half minute in real time."""
    listener = open_listener()
    assert all(listener.enrol(player, clip(player, "roll call")) for player in PLAYERS)
    return listener


def test_taboo_by_voice(room, devices, tmp_path, monkeypatch):
    monkeypatch.setattr("referee.game.host.ASLEEP", 600)
    (deck := tmp_path / "deck.json").write_text(json.dumps([vars(card) for card in CARDS.values()]))
    chosen = Settings("taboo", split("taboo", PLAYERS), (str(deck),), house=settings(same_moment_seconds=1).house)
    with Party(chosen, knowing_the_players, start=True, roll_call=False) as party:
        laptop, scoreboard, guesser = devices.laptop(party), devices.scoreboard(party), devices.phone(party, "Cy")
        stage(laptop, "ready")
        flashed = flashes(scoreboard)
        for giver, teammate in (("Ada", "Cy"), ("Ben", "Dan"), ("Cy", "Ada"), ("Dan", "Ben")):
            expect(laptop.get_by_role("heading", level=1)).to_have_text(f"Pass the laptop to {giver}")
            insist(room, party.session, giver, "I'm ready.")
            answer = laptop.locator(".card h2").inner_text()
            room.say(clip(giver, CLUE[answer]))
            time.sleep(BREATH)
            insist(room, party.session, teammate, ANSWER[answer])
            assert party.session.state.turn_plays[0].outcome == "correct"
            expect(laptop.locator(".rulings .correct b")).to_have_text(answer)
            if giver == "Ada":
                card = CARDS[laptop.locator(".card h2").inner_text()]
                time.sleep(1)  # a call within a second of the last is taken for the same moment
                insist(room, party.session, giver, SLIP[card.answer])
                scores(scoreboard, 1, 1)
                assert flashed()[-1]["text"].startswith("Buzz!“")
                assert any(word in flashed()[-1]["text"] for word in card.taboo)
            party.end_the_clock()
            stage(laptop, "review")
            if giver == "Ada":
                sent = before_the_review(guesser) + before_the_review(scoreboard)
                assert [answer for answer in CARDS if answer in sent] == []
            party.end_the_clock()
        expect(scoreboard.locator(".verdict")).to_contain_text("The winner FoxesOwls 2 – Foxes 3")
        assert {play.moment.by for play in party.session.state.plays if play.moment} == {"ear"}
