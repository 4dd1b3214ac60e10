"""From the flags to a game in the browser: they fill in the set-up, and a complete set starts the game."""

import argparse
from dataclasses import replace
from pathlib import Path

from referee import decks
from referee.cli import game_options, sessions
from referee.errors import RefereeError
from referee.store import settings
from referee.table import Opening, serve


def play(args: argparse.Namespace, resumed: Path | None = None) -> int:
    last, notes = settings.load()
    last = replace(
        last, microphone=args.microphone or last.microphone, loudspeaker=args.loudspeaker or last.loudspeaker
    )
    opening = Opening(last, notes, resume=resumed, roll_call=not args.no_voices, strictness=args.strictness)
    if resumed is None:
        opening = _with_flags(opening, args)
    with sessions.open_session(args, last, second_ear=opening.second_ear) as session:
        serve(session, opening, port=args.port, browser=not args.no_browser)
    return 0


def _with_flags(opening: Opening, args: argparse.Namespace) -> Opening:
    opening = replace(opening, settings=game_options.given(args, opening.settings))
    for deck in opening.settings.decks if args.deck else ():
        try:
            decks.load(deck)
        except decks.Unclear as unclear:
            raise RefereeError(
                f"{unclear} You can also drop the file on the set-up page, and settle it there."
            ) from None
    if not (args.game and (args.players or args.team)):
        return opening
    try:
        game_options.setup_of(opening.settings)
    except RefereeError as error:
        return replace(opening, notes=[*opening.notes, str(error)])
    return replace(opening, start=True)
