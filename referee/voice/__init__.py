"""What the referee says, and saying it."""

from referee.voice.speech import Voice

__all__ = ["Voice"]
