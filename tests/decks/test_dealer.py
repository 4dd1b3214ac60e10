from random import Random

import pytest

from referee import Card
from referee.decks import Dealer, Deck, card_key
from referee.errors import RefereeError

TABOO = Deck("t", tuple(Card(f"word {n}", ["x"], side="purple" if n % 2 else "green") for n in range(10)))
RELAY = Deck("r", (Card("Ski", kind="action"), Card("Kite", kind="sketch"), Card("Moat")))


def dealer(decks=(TABOO,), kinds=("taboo",), seed=1, **options):
    return Dealer(decks, kinds, random=Random(seed), **options)


def take(dealer, count):
    return [dealer.deal().card for _ in range(count)]


def test_green_comes_before_purple():
    assert [card.side for card in take(dealer(), 10)] == ["green"] * 5 + ["purple"] * 5


def test_the_order_follows_the_seed():
    assert take(dealer(seed=1), 10) == take(dealer(seed=1), 10) != take(dealer(seed=2), 10)


def test_no_card_comes_again_across_games_until_the_deck_is_used_up():
    seen, answers = {"relay:ski"}, []
    for game in range(10):
        cards = dealer(seen=seen, seed=game)
        for _ in range(3):
            dealt = cards.deal()
            assert bool(dealt.forget) == (len(answers) in (10, 20))
            assert dealt.key == card_key(dealt.card)
            seen = (seen - dealt.forget) | {dealt.key}
            answers.append(dealt.card.answer)
    assert [len(set(answers[start : start + 10])) for start in (0, 10, 20)] == [10, 10, 10]
    assert "relay:ski" in seen


@pytest.mark.parametrize("seed", range(10))
def test_a_card_does_not_come_straight_back_when_the_deck_starts_again(seed):
    cards = take(dealer(seed=seed), 50)
    assert all(card not in cards[at + 1 : at + 2] for at, card in enumerate(cards))


def test_peeking_shows_the_next_card_and_uses_nothing_up():
    cards = dealer([RELAY], ["action", "sketch"])
    assert cards.peek() == cards.peek()
    assert cards.left == cards.total == 3
    assert all(cards.peek() == cards.deal().card for _ in range(12))


def test_only_the_top_card_is_prepared():
    asked = []
    cards = dealer(playable=lambda card: not asked.append(card))
    assert asked == []
    assert [cards.peek()] == take(cards, 1) == asked


def test_it_deals_round_what_cannot_be_heard():
    cards = dealer(playable=lambda card: card.answer == "word 3")
    assert {card.answer for card in take(cards, 4)} == {"word 3"}
    assert len(cards.unplayable) == 9
    with pytest.raises(RefereeError, match="can be heard"):
        dealer(playable=lambda card: False).deal()


def test_a_card_with_no_kind_suits_either_relay():
    cards = dealer([TABOO, RELAY], ["sketch"])
    assert set(take(cards, 6)) == {Card("Kite", kind="sketch"), Card("Moat", kind="sketch")}
    assert cards.notes[0] == "0 of the 10 cards in t suit Relay Sketch."


def test_a_deck_for_the_other_game_is_played_by_its_answers_and_says_so():
    cards = dealer([TABOO], ["action"])
    assert (cards.peek().taboo, cards.peek().kind) == ((), "action")
    assert "answers alone" in cards.notes[0]
    assert dealer([RELAY]).peek().kind == "taboo"


def test_one_answer_in_two_decks_is_one_card():
    assert dealer([TABOO, Deck("mine", (Card("WORD  1", ["y"]),))]).total == 10


def test_difficulty_leaves_unrated_cards_in():
    deck = Deck("d", tuple(Card(level or "none", ["x"], difficulty=level) for level in ("easy", "hard", "")))
    assert {card.answer for card in take(dealer([deck], difficulties=["easy"]), 4)} == {"easy", "none"}
    with pytest.raises(RefereeError, match="is medium"):
        dealer([Deck("d", deck.cards[:2])], difficulties=["medium"])
