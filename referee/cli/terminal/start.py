"""From the flags to a game on the screen: asks for what they do not give."""

import argparse
import threading
from dataclasses import replace
from pathlib import Path

from referee import decks
from referee.cli import demo, game_options, sessions
from referee.cli.terminal import keyboard, text
from referee.cli.terminal.ask import ask, choose
from referee.cli.terminal.show import show
from referee.errors import RefereeError
from referee.game import Session
from referee.rules import Setup
from referee.rules.score import standing
from referee.rules.setup import MOST_COOPERATING, players_of, split
from referee.store import log, settings
from referee.store.settings import Settings


def play(args: argparse.Namespace, resumed: Path | None = None) -> int:
    last, notes = settings.load()
    for note in notes:
        text.say(note)
    resumed = resumed or _offer_to_resume()
    chosen = resumed or _setup(args, last)
    loaded = [] if isinstance(chosen, Path) else [decks.load(name) for name in chosen.decks]
    session = _session(args, last)
    if session is None:
        demo.show(args.engine, args.model)
        return 0
    with session:
        if isinstance(chosen, Path):
            session.resume(chosen, roll_call=not args.no_voices)
        else:
            session.start(chosen, roll_call=not args.no_voices, decks=loaded, remember=False)
            # A flag is for one game, so only who played what is remembered.
            settings.update(game=chosen.game, teams=chosen.teams, decks=last.decks * (chosen.game == last.game))
        show(session)
    return 0


def _offer_to_resume() -> Path | None:
    saved = log.unfinished()
    if saved is None:
        return None
    score = standing(saved.state)
    text.say(f"A game of {saved.state.setup.game.title()} from {saved.started:%A %H:%M} is unfinished: {score}.")
    if not keyboard.is_terminal():
        text.say("`referee resume` picks it up. This is a new game.")
        return None
    return saved.path if choose("Go on with it?", ("yes", "no"), "`referee resume`") == "yes" else None


def _setup(args: argparse.Namespace, last: Settings) -> Setup:
    game_options.house(args.house, last.house)  # a bad flag is refused before any question
    if not args.team and args.players is None:
        before = ", ".join(players_of(last.teams))
        listed = ask("Who is playing? Put commas between the names.", before, _several, "--players or --team")
        args.players = None if listed == before else listed
    count = len(players_of(game_options.given(args, last).teams))
    if args.game is None:
        few = count <= MOST_COOPERATING and len(args.team) != 2
        usual = "relay" if count < 4 or (few and not last.teams) else last.game
        game = choose("Which game?", ("taboo", "relay"), "--game", usual) if keyboard.is_terminal() else usual
        last = replace(
            last, decks=last.decks if game == last.game else (), game="taboo" if game == "taboo" else "relay"
        )
    return game_options.setup_of(game_options.given(args, last))


def _several(listed: str) -> str:
    Setup("relay", split("relay", game_options.names(listed)))  # Relay suits any number from two
    return listed


def _session(args: argparse.Namespace, last: Settings) -> Session | None:
    """One that listens, or failing that one for keys. None if they would rather see the demo."""
    go_ahead = threading.Event()
    session = sessions.open_session(args, last, go_ahead)
    if args.keys:
        return session
    try:
        health = session.wait_for_microphone()
        if not health.broken:
            go_ahead.set()
            if not (trouble := session.wait_for_ear()):
                return session
    except BaseException:
        session.close()
        raise
    session.close()
    if health.broken:
        text.say(f"There is no microphone. {health.message}")
        text.say("You can play by keys, or run `referee demo` to see the referee at work on a recording.")
    elif keyboard.is_terminal():
        text.say(f"{trouble} You can still play by keys.")
    else:
        raise RefereeError(f"{trouble} To play without listening, add --keys.")
    options = ("keys", "demo", "try again") if health.broken else ("keys", "try again")
    wish = choose("Which?", options, "--keys") if keyboard.is_terminal() else "keys"
    args.keys = wish == "keys"
    return None if wish == "demo" else _session(args, last)
