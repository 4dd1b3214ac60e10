"""Measure what preparing a card's words costs, from a cold start, over the built-in Taboo deck."""

import csv
import resource
import statistics
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

DECK = Path(__file__).parents[1] / "decks" / "taboo.csv"


def report(name: str, work: Callable[[Any], object], cases: Iterable[object]) -> None:
    costs = []
    for case in cases:
        start = time.process_time()
        work(case)
        costs.append(1000 * (time.process_time() - start))
    first, *rest = costs
    median, slow = statistics.median(rest), statistics.quantiles(rest, n=100)[-1]
    print(f"{name}: first {first:.0f} ms, then median {median:.1f} ms, 99th percentile {slow:.1f} ms")


def main() -> None:
    start = time.process_time()
    from referee import Card, words

    print(f"import: {1000 * (time.process_time() - start):.0f} ms")
    cards = [Card(row[0], row[1:6]) for row in list(csv.reader(DECK.read_text("utf-8").splitlines()))[1:]]
    counts: list[int] = []

    def prepare(card: Card) -> None:
        counts.append(len([words.pronounce(form) for form in words.spoken_forms(card, clues=True)]))
        if len(counts) == 1:
            print(f"memory after the first card: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")

    report("a card's forms, pronounced", prepare, cards)
    print(f"forms of {len(cards)} cards: median {statistics.median(counts):.0f}, most {max(counts)}")
    report("sound-alikes", words.sound_alikes, sorted({word for card in cards for word in card.taboo}))
    report("a clue", lambda card: words.check_clue(card, "you might find it at the back of the house"), cards)
    report("a guess", lambda card: words.check_guess(card, "is it some kind of big animal"), cards)
    print(f"memory at the end: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
