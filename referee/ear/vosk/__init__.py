"""The Vosk engine."""

from referee.ear.vosk.engine import VoskEngine

__all__ = ["VoskEngine"]
