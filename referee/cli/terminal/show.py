"""Shows a session's game until it is over or somebody quits."""

import os
import queue
import time
from contextlib import suppress

from referee.cli.terminal import keyboard, text
from referee.cli.terminal.controls import Controls
from referee.cli.terminal.plain import happenings
from referee.game import Session
from referee.views import LAPTOP, View

FRAME = 0.1  # seconds
MESSAGE = 3.0  # seconds for which a refusal stays up


def show(session: Session) -> None:
    try:
        if keyboard.is_terminal() and os.environ.get("TERM") != "dumb":
            _on_screen(session)
        else:
            _in_lines(session)
    finally:
        if (state := session.state) and state.stage != "over" and state.plays:
            text.say(session.unsaved() or "The game is saved. `referee resume` picks it up.")


def _on_screen(session: Session) -> None:
    from rich.live import Live

    from referee.cli.terminal.screen import draw

    controls, message, until = Controls(session), "", 0.0
    with keyboard.raw_keys() as keys, Live(screen=True, auto_refresh=False) as live:
        shown = None
        while not controls.quit:
            view = session.view()
            message = message if time.monotonic() < until else ""
            frame = (_coarse(view), message, controls.typing, live.console.size)
            if frame != shown:
                live.update(draw(view, controls, message, live.console.height), refresh=True)
            shown = frame
            for key in keys(FRAME):
                message, until, shown = controls.press(key) or "", time.monotonic() + MESSAGE, None
    if (game := session.view()["game"]) and game["result"]:
        text.say(f"{game['result']['text']} ({text.score(game)})")


def _coarse(view: View) -> View:
    """Drawing costs the ear its processor, so a frame is drawn only if it would look different."""
    game = view["game"]
    if game and game["clock"]:
        game = game | {"clock": int(game["clock"]["left"] * 2)}
    return view | {"game": game, "level": int(view["level"] * 6)}


def _in_lines(session: Session) -> None:
    """Each line of input is a key or a command. When input ends, a game that is heard goes on to its end."""
    inbox: queue.SimpleQueue[View | str | None] = queue.SimpleQueue()
    views: queue.SimpleQueue[View] = queue.SimpleQueue()
    controls, before, more_input = Controls(session), None, True

    def changed(view: View) -> None:
        views.put(view)
        inbox.put(view)

    session.subscribe(LAPTOP, changed)
    keyboard.follow_lines(inbox.put)
    while not controls.quit:
        refusal = None
        with suppress(queue.Empty):
            item = inbox.get(timeout=FRAME)
            more_input = more_input and item is not None
            refusal = controls.command(item) if isinstance(item, str) else None
        while not views.empty() or before is None:
            view = views.get()
            for line in happenings(before, view):
                text.say(line)
            before = view
        if refusal:
            text.say(f"Refused: {refusal}")
        if before["game"] and before["game"]["result"]:
            return session.finish_speaking()
        if not more_input and (before["ear"] != "on" or before["microphone"] in ("missing", "no portaudio")):
            return None
    return None
