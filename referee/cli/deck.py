"""`referee deck`: list the built-in decks, show how a deck is read, and check its cards."""

import argparse
import io
import json
import sys
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from referee.cards import Card
from referee.cli.terminal.text import stop_printing

if TYPE_CHECKING:
    from referee.decks import Deck


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("deck", help="list, show and check decks", description="List, show and check decks.")
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    actions.add_parser("list", help="the built-in decks").set_defaults(run=run_list)
    show = actions.add_parser("show", help="a deck's cards, and how its file was read")
    show.add_argument("--json", action="store_true", help="print only the cards, as a JSON list")
    show.set_defaults(run=run_show)
    check = actions.add_parser("check", help="name the cards that will go wrong; exits with 1 if there are any")
    check.set_defaults(run=run_check)
    for action in (show, check):
        action.add_argument(
            "deck", metavar="NAME_OR_FILE", help="a built-in deck, or CSV, TSV, xlsx, JSON, YAML or text"
        )
        unclear = action.add_argument_group("for a file that can be read in more than one way")
        unclear.add_argument(
            "--layout",
            choices=("rows", "columns", "blocks", "list"),
            help="a card to each row, column or block of lines; or a list of answers only",
        )
        unclear.add_argument("--header", choices=("yes", "no"), help="whether the first row names the columns")
        unclear.add_argument("--answer", metavar="COLUMN", help="the name or number of the column of answers")
        unclear.add_argument("--encoding", metavar="NAME", help="such as cp1252, mac-roman or shift-jis")


def _load(args: argparse.Namespace) -> "Deck":
    from referee.decks import Hints, load

    header = None if args.header is None else args.header == "yes"
    return load(args.deck, Hints(args.layout, header, args.answer, args.encoding))


def _print(lines: Iterable[object]) -> None:
    """Whatever the terminal's encoding, and quietly when the reader, such as `head`, has had enough."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        print("\n".join(map(str, lines)), flush=True)
    except BrokenPipeError:
        stop_printing()


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def _summary(deck: "Deck") -> str:
    levels = Counter(card.difficulty for card in deck.cards if card.difficulty)
    detail = ", ".join(f"{count:,} {level}" for level, count in levels.most_common(5))
    return f"{deck.name}: {_count(len(deck.cards), 'card')}" + (f" ({detail})" if detail else "")


def _line(card: Card) -> str:
    about = [card.kind if card.kind != "taboo" else "", card.category, card.difficulty]
    about += [
        f"{name} {', '.join(words)}" for name, words in (("accepts", card.accept), ("allows", card.allow)) if words
    ]
    line = f"{card.answer}: {' | '.join(card.taboo)}" if card.taboo else card.answer
    return f"{line}  [{'; '.join(filter(None, about))}]" if any(about) else line


def run_list(args: argparse.Namespace) -> None:
    from referee.decks import built_in, load

    _print(_summary(load(name)) for name in built_in())


def run_show(args: argparse.Namespace) -> None:
    deck = _load(args)
    if args.json:
        _print(["[", ",\n".join(f"  {json.dumps(vars(card))}" for card in deck.cards), "]"])
    else:
        _print([*map(_line, deck.cards), "", _summary(deck), *deck.account])
    for note in deck.notes:
        print(f"{deck.name}: {note}", file=sys.stderr)


def run_check(args: argparse.Namespace) -> int:
    from referee.decks.check import check

    deck = _load(args)
    found = [*deck.notes, *check(deck)]
    verdict = f"{_count(len(found), 'thing')} to look at." if found else "Nothing to mend."
    _print([*found, f"{_summary(deck)}. {verdict}"])
    return 1 if found else 0
