"""The flags that set up a game, and the set-up that they and last time's settings come to."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from referee.errors import RefereeError
from referee.rules import House, Setup, Team
from referee.rules.setup import SEPARATOR, TEAM_NAMES, GameName, players_of, split, typed_names
from referee.store.codec import decode, encode
from referee.store.settings import Settings

GAMES = ("taboo", "relay", "relay-action", "relay-sketch")
_TRUTH = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}


def add_game_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the game")
    group.add_argument("--game", type=str.lower, choices=GAMES, help="relay mixes Action and Sketch")
    who = group.add_mutually_exclusive_group()
    who.add_argument("--players", metavar="ADA,BEN,...", help="everyone; they are put into teams alternately")
    who.add_argument("--team", action="append", default=[], metavar="[NAME:]ADA,BEN", help="once for each team")
    group.add_argument("--deck", action="append", default=[], metavar="NAME_OR_FILE", help="may be given several times")
    group.add_argument("--difficulty", action="append", default=[], choices=("easy", "medium", "hard"))
    group.add_argument("--house", action="append", default=[], metavar="RULE=VALUE", help="see --house-rules")
    group.add_argument("--house-rules", action="store_true", help="list the house rules and their values, and stop")


def given(args: argparse.Namespace, last: Settings) -> Settings:
    """What the flags say, over last time's settings."""
    game: GameName = last.game if args.game is None else "taboo" if args.game == "taboo" else "relay"
    teams = last.teams
    if args.team:
        teams = tuple(_team(entry, number) for number, entry in enumerate(args.team))
    elif args.players is not None:
        teams = split(game, names(args.players))
    elif len(teams) != len(split(game, players_of(teams))):
        teams = split(game, players_of(teams))
    decks = last.decks if args.game is None else ()
    if args.game in GAMES[2:]:
        decks = (args.game,)
    return replace(
        last,
        game=game,
        teams=teams,
        decks=tuple(map(_findable, args.deck)) or decks,
        difficulties=tuple(args.difficulty) or last.difficulties,
        house=house(args.house, last.house),
    )


def setup_of(chosen: Settings) -> Setup:
    return Setup(chosen.game, chosen.teams, chosen.house, chosen.decks, chosen.difficulties)


def names(listed: str) -> list[str]:
    """With commas between them, or with only spaces if there is no comma."""
    return typed_names(listed) if SEPARATOR.search(listed) else listed.split()


def house(entries: Sequence[str], base: House) -> House:
    values = encode(base)
    for entry in entries:
        name, _, written = (part.strip().lower() for part in entry.partition("="))
        name = name.replace("-", "_")
        listed = [_value(part) for part in written.split(",")]
        values[name] = listed if isinstance(values.get(name), tuple | list) else _value(written)
    try:
        return decode(House, values)
    except RefereeError as error:
        raise RefereeError(f"--house: {error}. `referee play --house-rules` lists the rules.") from error


def written(value: object) -> str:
    """A house rule's value as `--house` takes it."""
    if isinstance(value, tuple):
        return ",".join(map(written, value))
    return ("yes" if value else "no") if isinstance(value, bool) else f"{value:g}"


def _value(word: str) -> object:
    try:
        number = float(word)
    except ValueError:
        return _TRUTH.get(word, word)
    return int(number) if number.is_integer() else number


def _team(entry: str, number: int) -> Team:
    name, _, listed = entry.rpartition(":")
    default = TEAM_NAMES[number] if number < len(TEAM_NAMES) else f"Team {number + 1}"
    return Team(name.strip() or default, tuple(names(listed)))


def _findable(deck: str) -> str:
    """A file is remembered by its whole path, so that the game can be resumed from another folder."""
    from referee.decks import built_in

    return deck if deck in built_in() else str(Path(deck).expanduser().absolute())
