"""Giving a second opinion to an engine that is already listening."""

from typing import TYPE_CHECKING

from referee import models
from referee.ear.sizes import SMALL

if TYPE_CHECKING:
    from referee.ear.engine import Engine
    from referee.ear.whisper import WhisperEngine

MODEL = SMALL.model


class SecondEar:
    def __init__(self) -> None:
        self._engine: WhisperEngine | None = None

    def serve(self, engine: "Engine") -> None:
        from referee.ear.whisper import WhisperEngine

        self._engine = engine if isinstance(engine, WhisperEngine) else None

    @property
    def possible(self) -> bool:
        """Not before the engine has opened, nor with Vosk."""
        return self._engine is not None

    @property
    def in_use(self) -> bool:
        return self._engine is not None and self._engine.has_second_opinion

    def fetch(self) -> None:
        """Download or mend the model, and prepare it. This may take many minutes."""
        from referee.ear.preparing import prepared

        prepared(models.download(MODEL), SMALL)

    def put_to_use(self) -> None:
        """Every other thread stands still while the graphs load."""
        from referee.ear.second import SecondOpinion

        if self._engine:
            self._engine.consult(SecondOpinion(models.locate(MODEL)))
