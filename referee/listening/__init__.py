"""Audio in, calls out."""

from pathlib import Path
from typing import TYPE_CHECKING

from referee import models
from referee.calls.terms import Strictness

if TYPE_CHECKING:
    from referee.ear.engine import Engine
    from referee.listening.listener import Listener

ENGINES = {"whisper": "whisper-base", "vosk": "vosk-small-en-us"}  # and the model that each uses unless given one


def open_engine(engine: str = "whisper", model: Path | None = None, *, second_opinion: bool = True) -> "Engine":
    """The first time, this downloads and prepares the model."""
    from threadpoolctl import threadpool_limits

    folder = models.locate(ENGINES[engine], model)
    if engine == "vosk":
        from referee.ear.vosk import VoskEngine

        opened: Engine = VoskEngine(folder)
    else:
        from referee.calls import commands, steal
        from referee.ear import long_look, second, whisper

        larger = second.if_downloaded() if second_opinion else None
        brisk = {*commands.PHRASES, *steal.LEAD_INS}  # the long look's blend is fitted to a card's words
        opened = whisper.WhisperEngine(folder, larger, long_look.opened(folder), brisk)
    threadpool_limits(1)  # our sums are small, and idle helper threads would spin on every core
    return opened


def open_listener(engine: str = "whisper", model: Path | None = None, strictness: Strictness = "normal") -> "Listener":
    from referee.listening.listener import Listener

    return Listener(open_engine(engine, model), strictness)
