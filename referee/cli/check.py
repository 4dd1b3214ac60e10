"""`referee check`: the verdict on a typed sentence."""

import argparse
import json
from dataclasses import asdict

from referee.cards import Card
from referee.errors import RefereeError
from referee.words import Match, check_clue, check_guess

_VERDICTS = {"guess": (check_guess, "correct", "not the answer"), "clue": (check_clue, "buzz", "fair")}


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "check",
        help="rule on a typed guess or clue",
        description="Rule on a typed sentence, with no microphone.",
        epilog='Example: referee check --answer Sun --taboo hot,sky --clue "plants need sunlight"',
    )
    parser.add_argument("sentence", nargs="*", help="judged both as a guess and as a clue")
    parser.add_argument("--answer", required=True, help="the card's answer")
    for flag, meaning in (("taboo", "forbidden words"), ("accept", "further answers"), ("allow", "never buzzed")):
        parser.add_argument(f"--{flag}", type=_listed, action="extend", default=[], metavar="WORD,WORD", help=meaning)
    parser.add_argument("--guess", metavar="TEXT", help="what a guesser said")
    parser.add_argument("--clue", metavar="TEXT", help="what the giver said")
    parser.add_argument("--json", action="store_true", help="print the verdicts as JSON")
    parser.set_defaults(run=run)


def _listed(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def run(args: argparse.Namespace) -> None:
    if not args.answer.strip():
        raise RefereeError("--answer is empty: give the card's answer, as in --answer Sun")
    texts = {role: text for role in _VERDICTS if (text := getattr(args, role)) is not None}
    if bool(texts) == bool(args.sentence):
        raise RefereeError('give either a sentence, or --guess "TEXT" or --clue "TEXT"')
    card = Card(args.answer, args.taboo, accept=args.accept, allow=args.allow)
    texts = texts or dict.fromkeys(_VERDICTS, " ".join(args.sentence))
    matches = {role: _VERDICTS[role][0](card, text) for role, text in texts.items()}
    if args.json:
        print(json.dumps({role: match and asdict(match) for role, match in matches.items()}))
    else:
        print("\n".join(_verdict(role, match) for role, match in matches.items()))


def _verdict(role: str, match: Match | None) -> str:
    _, called, not_called = _VERDICTS[role]
    if match is None:
        return f"As a {role}: {not_called}."
    return f"As a {role}: {called}! Heard {match.heard!r} for {match.word!r}: {match.why}."
