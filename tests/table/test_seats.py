"""What each seat is sent and may do. Every word on these cards starts with "zq"."""

import pytest

from referee.table import orders, sketch
from referee.table.seating import Seating
from tests.table.party import PLAYERS, Wire, overhear, secret_deck, settings
from tests.virtual_audio import until

LINE = {"ink": 0, "points": [0, 0, 1000, 800]}


@pytest.fixture
def taboo(host, tmp_path, ear):
    party = host(settings(decks=[secret_deck(tmp_path)]), lambda: ear, start=True, roll_call=False)
    return party, party.laptop().reaches("ready")


@pytest.fixture
def relay(host, tmp_path, ear):
    chosen = settings("relay", 6, [secret_deck(tmp_path, "sketch")], look_away_seconds=600)
    party = host(chosen, lambda: ear, start=True, roll_call=False)
    return party, party.laptop().reaches("ready")


def knows(wire):
    return "zq" in str(wire.messages)


def do(laptop, *verbs):
    for verb in verbs:
        assert laptop.act(verb) is None


def test_in_taboo_no_guesser_or_scoreboard_is_sent_a_card_a_doubt_or_the_history(taboo, ear):
    party, laptop = taboo
    giver, opponent, guesser = map(party.phone, PLAYERS[:3])
    blind = [guesser, party.guest("scoreboard"), party.guest()]
    assert not any(map(knows, [laptop, giver, opponent]))
    do(giver, "ready")
    card = party.session.state.live.card
    overhear(ear, "doubt", card.taboo[0], nearly="buzz")
    laptop.sees(lambda view: view["heard"])
    overhear(ear, "correct", card.answer)
    laptop.sees(lambda view: view["game"]["rulings"])
    do(laptop, "undo", "pass", "buzz", "correct", "pause", "resume")
    for wire in (*blind, giver, opponent):
        wire.sees(lambda view: view["game"] and len(view["game"]["rulings"]) == 3 and not view["game"]["paused"])
    assert not any(map(knows, blind))
    assert giver.game["card"] == opponent.game["card"] is not None
    assert (guesser.game["actions"], opponent.game["actions"]) == (["pause"], ["buzz", "pause"])
    assert guesser.act("correct") == "That cannot be done from this seat now."


def test_in_relay_only_performers_keep_the_card_and_the_laptop_has_it_between_timers(relay, ear):
    party, laptop = relay
    chosen, opponent, performer = map(party.phone, PLAYERS[:3])
    blind = [chosen, opponent, party.guest("scoreboard")]
    do(laptop, "ready")
    assert not knows(laptop.reaches("look_away"))
    do(laptop, "go", "swap", "go")
    overhear(ear, "doubt", party.session.state.live.card.answer, nearly="teammate")
    until(lambda: party.session.state.doubts)
    do(laptop, "foul", "go", "foul", "go", "foul", "go", "foul")
    assert not any(knows(wire.reaches("steal")) for wire in blind)
    assert knows(performer.reaches("steal"))
    assert {sent["view"]["game"]["stage"] for sent in laptop.of("view") if "zq" in str(sent)} <= {"gap"}


def test_a_phone_cannot_take_another_players_seat_or_a_second_one(taboo):
    party, laptop = taboo
    ada, other = party.phone("Ada"), party.guest()
    assert other.order("sit", player="Ada") == "Another phone has Ada's seat. The laptop can free it."
    assert ada.order("sit", player="Ben") == "This phone already has a seat."
    token = ada.of("seated")[0]["token"]
    assert token not in str(other.messages) + str(laptop.messages)


def test_changing_seats_in_mid_turn_shows_nothing_until_the_turn_is_over(taboo):
    party, laptop = taboo
    guesser = party.phone("Cy")
    do(laptop, "ready")
    assert guesser.order("stand") == "Seats can be changed between turns."
    second_tab = party.phone("Ben")
    do(laptop, "pause", "resume", "correct")
    second_tab.sees(lambda view: view["game"]["rulings"])
    assert second_tab.view["phone"]["waiting"] and not knows(second_tab)
    assert second_tab.act("buzz") == "That cannot be done from this seat now."
    do(laptop, "end")
    second_tab.sees(lambda view: not view["phone"]["waiting"])
    assert guesser.order("stand") is None


def test_the_laptop_sees_who_sits_where_and_can_let_in_or_free_a_seat(taboo):
    party, laptop = taboo
    do(laptop, "ready")
    ben = party.phone("Ben")
    seat = {"player": "Ben", "awake": True, "waiting": True, "shares": []}
    laptop.sees(lambda view: view["laptop"]["seats"] == [seat])
    laptop.order("let_in", player="Ben")
    ben.sees(lambda view: view["game"]["card"])
    laptop.order("free", player="Ben")
    ben.sees(lambda view: view["phone"]["player"] is None)
    assert ben.game["card"] is None
    assert Wire(party, "guest", page="phone", token=ben.of("seated")[0]["token"]).settled().of("goodbye")


def test_a_phone_that_slept_is_back_in_its_seat_in_mid_turn(taboo):
    party, laptop = taboo
    ben = party.phone("Ben")
    ben.close()
    laptop.sees(lambda view: [seat["awake"] for seat in view["laptop"]["seats"]] == [False])
    do(laptop, "ready")
    woken = Wire(party, "guest", page="phone", token=ben.of("seated")[0]["token"]).settled()
    assert woken.game["role"] == "opponent" and knows(woken)


def test_two_seats_from_one_address_are_pointed_out():
    seating = Seating()
    for player, address in (("Ada", "192.168.1.7"), ("Ben", "192.168.1.7"), ("Cy", "192.168.1.8")):
        seating.sit(player, address, mid_turn=False)
    assert [seat["shares"] for seat in seating.view(())] == [["Ben"], ["Ada"], []]


def test_only_the_laptop_changes_settings_or_plays_audio(taboo, ear, microphone):
    party, laptop = taboo
    phone, scoreboard = party.phone("Ada"), party.guest("scoreboard")
    for name in orders._ORDERS["laptop"]:
        assert scoreboard.order(name) == "That cannot be done from this screen."
        if name not in ("act", "draw", "wipe"):
            assert phone.order(name) == "That cannot be done from this screen."
    microphone.level = 0.5
    until(lambda: laptop.of("beat") and laptop.of("beat")[-1]["level"] == 0.5)
    do(laptop, "ready", "correct")
    moment = {"start": party.session.state.at, "end": party.session.state.at}
    assert laptop.order("replay", moment=moment) == "Replays are for the review."
    for verb in ("end", "undo", "rematch"):
        assert phone.act(verb) == "That cannot be done from this seat now."
    do(laptop, "end")
    assert laptop.order("replay", moment=moment) is None
    assert {sent["level"] for sent in phone.reaches("over").messages if "level" in sent} == {0}


def test_with_the_card_on_phones_only_the_laptop_is_not_sent_it(taboo, ear):
    party, laptop = taboo
    giver = party.phone("Ada")
    laptop.order("card_on_laptop", on=False)
    do(laptop, "ready")
    overhear(ear, "correct", party.session.state.live.card.answer)
    assert not knows(laptop.sees(lambda view: view["game"]["rulings"]))
    giver.sees(lambda view: view["game"]["card"])


def test_the_sheet_is_the_performers_is_never_beside_the_card_and_is_wiped_for_the_next(relay):
    party, laptop = relay
    chosen, cy, eve, scoreboard = *map(party.phone, ("Ada", "Cy", "Eve")), party.guest("scoreboard")
    do(laptop, "ready", "go")
    cy.order("draw", line=LINE)
    do(laptop, "go")
    for wire in (chosen, eve, cy):
        assert wire.order("draw", line=LINE) is None
    assert len(party.table.sheet.lines) == 1
    until(lambda: [LINE] in [sent["lines"] for sent in scoreboard.of("ink")])
    assert party.guest("scoreboard").of("ink") == [{"type": "ink", "wiped": True, "lines": [LINE]}]
    do(laptop, "foul", "go")
    until(lambda: scoreboard.of("ink")[-1] == {"type": "ink", "wiped": True, "lines": []})
    eve.sees(lambda view: view["sheet"] == "draw")
    views = [sent["view"] for wire in (laptop, cy, eve) for sent in wire.of("view")]
    assert not [view for view in views if view["sheet"] and "zq" in str(view)]
    assert not chosen.of("ink")


def test_a_line_must_fit_the_sheet(relay, monkeypatch):
    _, laptop = relay
    do(laptop, "ready", "go", "go")
    for wrong in ({"points": [1]}, {"points": []}, {"points": [0, 801]}, {"points": [-1, 0]}, {"ink": 5}):
        assert laptop.order("draw", line=LINE | wrong) == "That line does not fit the sheet."
    monkeypatch.setattr(sketch, "MOST_POINTS", 3)
    assert [bool(laptop.order("draw", line=LINE)) for _ in range(2)] == [False, True]
    assert laptop.order("wipe") is laptop.order("draw", line=LINE) is None


def test_the_clock_stops_when_the_last_screen_closes(taboo):
    party, laptop = taboo
    do(laptop, "ready")
    laptop.close()
    until(lambda: party.session.state.paused)
    assert party.laptop().game["card"] is None
