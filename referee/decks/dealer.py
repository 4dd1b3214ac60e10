"""Dealing without repeats. It does no I/O: the caller keeps the seen keys between games."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

from referee.cards import Card, Kind
from referee.decks.deck import DIFFICULTIES, Deck
from referee.errors import RefereeError


@dataclass(frozen=True)
class Dealt:
    """A card, and what it does to the seen keys: first drop `forget`, then add `key`."""

    card: Card
    key: str
    forget: frozenset[str] = frozenset()  # not empty when the cards were used up and start again


def card_key(card: Card) -> str:
    """What a dealt card is remembered by. It outlasts edits to the deck, and is shared by cards with one answer."""
    return _key(card, taboo=card.kind == "taboo")


def _key(card: Card, *, taboo: bool) -> str:
    return ("taboo:" if taboo else "relay:") + " ".join(card.answer.casefold().split())


class Dealer:
    """Deals the decks shuffled together, green before purple, and no answer twice until all have been seen.

    `kinds` is ["taboo"], or one or both of "action" and "sketch". `playable` is asked about a card only when it
    reaches the top, so a large deck costs no more to start than a small one.
    """

    def __init__(
        self,
        decks: Sequence[Deck],
        kinds: Sequence[Kind],
        *,
        difficulties: Collection[str] = (),
        seen: Iterable[str] = (),
        random: Random,
        playable: Callable[[Card], bool] | None = None,
    ) -> None:
        self.notes: list[str] = []  # for the players, before the game starts
        self.unplayable: list[Card] = []  # dealt round so far
        self._kinds = sorted(set(kinds))
        self._taboo = "taboo" in kinds
        self._random = random
        self._playable = playable
        self._names = ", ".join(deck.name for deck in decks) or "no deck"
        self._seen = set(seen)
        self._dealt: dict[str, int] = {}  # key -> its place in this game
        self._count = 0
        self._top: Dealt | None = None
        cards = self._of_difficulty(self._suited(decks), difficulties)
        random.shuffle(cards)
        self._cards = {_key(card, taboo=self._taboo): card for card in cards}
        self._pile = self._stack(key for key in self._cards if key not in self._seen)

    @property
    def total(self) -> int:
        return len(self._cards)

    @property
    def left(self) -> int:
        """How many cards have not been seen."""
        return len(self._cards.keys() - self._seen)

    def peek(self) -> Card:
        """The card that `deal` will give next."""
        return self._next().card

    def deal(self) -> Dealt:
        dealt = self._next()
        self._top = None
        self._seen -= dealt.forget
        self._seen.add(dealt.key)
        self._count += 1
        self._dealt[dealt.key] = self._count
        return dealt

    def _next(self) -> Dealt:
        forget: frozenset[str] = frozenset()
        while self._top is None:
            if not self._cards:
                raise RefereeError(
                    f"No card in {self._names} can be heard by this engine. Pick another deck or engine."
                )
            if not self._pile:
                forget = frozenset(self._cards)
                self._pile = self._stack(self._cards)
            key = self._pile.popleft()
            card = self._for_play(self._cards[key])
            if self._playable is None or self._playable(card):
                self._top = Dealt(card, key, forget)
            else:
                self.unplayable.append(self._cards.pop(key))
        return self._top

    def _stack(self, keys: Iterable[str]) -> deque[str]:
        """Shuffled, but with the later half of the cards, if this game has just seen them, at the bottom."""
        pile = list(keys)
        self._random.shuffle(pile)
        lately = self._count - len(self._cards) // 2

        def depth(key: str) -> tuple[bool, bool, bool]:
            place = self._dealt.get(key, 0)
            return place > max(lately, 0), place > 0, self._cards[key].side == "purple"

        return deque(sorted(pile, key=depth))

    def _for_play(self, card: Card) -> Card:
        if self._taboo:
            return replace(card, kind="taboo")
        return replace(card, taboo=(), kind=card.kind if card.kind in self._kinds else self._random.choice(self._kinds))

    def _suits(self, card: Card) -> bool:
        if self._taboo:
            return bool(card.taboo)
        return card.kind in self._kinds or (card.kind == "taboo" and not card.taboo)

    def _suited(self, decks: Sequence[Deck]) -> list[Card]:
        game = "Taboo" if self._taboo else "Relay " + " and ".join(kind.title() for kind in self._kinds)
        suited = [[card for card in deck.cards if self._suits(card)] for deck in decks]
        if any(suited):
            for deck, cards in zip(decks, suited, strict=True):
                if len(cards) < len(deck.cards):
                    self.notes.append(f"{len(cards)} of the {len(deck.cards)} cards in {deck.name} suit {game}.")
            return [card for cards in suited for card in cards]
        if not any(deck.cards for deck in decks):
            raise RefereeError(f"There are no cards in {self._names}. Pick another deck.")
        self.notes.append(f"No card in {self._names} was written for {game}, so it is played with the answers alone.")
        return [card for deck in decks for card in deck.cards]

    def _of_difficulty(self, cards: list[Card], wanted: Collection[str]) -> list[Card]:
        """A card with no difficulty, or one on its author's own scale, is always in."""
        unwanted = set(DIFFICULTIES) - set(wanted) if wanted else set()
        kept = [card for card in cards if card.difficulty not in unwanted]
        if not kept:
            raise RefereeError(f"No card in {self._names} is {' or '.join(wanted)}. Pick another difficulty or deck.")
        return kept
