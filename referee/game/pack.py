"""A game's cards: dealt at once, with the next made ready and the last remembered meanwhile."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from random import Random
from threading import Lock

from referee import decks, words
from referee.cards import Card, Kind
from referee.rules import Setup
from referee.store.seen import Seen

BUILT_IN = {"taboo": ("taboo",), "relay": ("relay-action", "relay-sketch")}


class Pack:
    """`loaded` stands in for the set-up's decks, as when cards were typed. `played` were dealt before a resume."""

    def __init__(
        self,
        setup: Setup,
        errands: Executor,
        *,
        loaded: Sequence[decks.Deck] = (),
        seed: int | None = None,
        played: Iterable[Card] = (),
        unheard: Callable[[Card], list[str]] | None = None,
    ) -> None:
        self.decks = tuple(loaded) or tuple(decks.load(name) for name in setup.decks or BUILT_IN[setup.game])
        self.dealt = 0
        self._errands = errands
        self._unheard = unheard
        self._lock = Lock()
        self._seen = Seen()
        seen, notes = self._seen.load()
        kinds: list[Kind] = ["taboo"] if setup.game == "taboo" else ["action", "sketch"]
        self._dealer = decks.Dealer(
            self.decks,
            kinds,
            difficulties=setup.difficulties,
            seen=seen | {decks.card_key(card) for card in played},
            random=Random(seed),
            playable=self._playable,
        )
        self.notes = [*notes, *(note for deck in self.decks for note in _notes(deck)), *self._dealer.notes]
        self._prepare()  # here, so that a deck with no playable card is refused before the game

    @property
    def skipped(self) -> list[Card]:
        """Cards that were dealt round because the ear cannot say one of their words."""
        return self._dealer.unplayable

    def deal(self) -> Card:
        with self._lock:
            dealt = self._dealer.deal()
        self.dealt += 1
        self._errands.submit(self._prepare)
        self._errands.submit(self._seen.add, dealt.key, dealt.forget)
        return dealt.card

    def _prepare(self) -> None:
        with self._lock:
            self._dealer.peek()

    def _playable(self, card: Card) -> bool:
        words.check_clue(card, "time")  # works out the card's forms now, and not while it is in play
        return not (self._unheard and self._unheard(card))


def _notes(deck: decks.Deck) -> list[str]:
    """A deck's own notes quote its cards, and everyone can read the laptop."""
    if not deck.notes:
        return []
    return [f"{deck.name}: not every row could be used as it stands. `referee deck check` says which."]
