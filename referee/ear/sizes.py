"""The shapes of the Whispers, and of our windows on the audio."""

from dataclasses import dataclass

from referee.audio import RATE

HEAD_WIDTH = 64
WINDOW = 2.0  # seconds
FRAME = 0.02  # seconds
FRAME_SAMPLES = round(FRAME * RATE)
FRAMES = round(WINDOW / FRAME)
LONG_WINDOW = 8.0  # seconds, for the long look
LONG_PADDING = 2.0  # of silence after it, at least
PHONE_WIDTH = 192  # of the head that names phones


@dataclass(frozen=True)
class Size:
    model: str  # in the manifest
    changes: str | None  # the file of our own weights for it
    inputs: str  # the file of what each of its layers is usually given
    width: int
    layers: int

    @property
    def heads(self) -> int:
        return self.width // HEAD_WIDTH

    @property
    def unchanged(self) -> int:
        """How many of the lowest layers the voice network reads, in a copy without our changes."""
        return self.layers // 3

    @property
    def middle(self) -> int:
        """The layer that the phone head reads, besides the top one."""
        return 2 * self.layers // 3


BASE = Size("whisper-base", "ear.npz", "ear-inputs.npz", 512, 6)
SMALL = Size("whisper-small", "second-ear.npz", "second-ear-inputs.npz", 768, 12)
LONG = Size("whisper-base", None, "long-look-inputs.npz", 512, 6)
SIZES = {size.model: size for size in (BASE, SMALL)}  # those that we fit
EVERY_SIZE = {**SIZES, "long": LONG}
