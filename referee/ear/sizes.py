"""The shapes of the Whispers, and of our windows on the audio."""

from dataclasses import dataclass, replace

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
    name: str
    model: str  # in the manifest
    changes: str | None  # the file of our own weights for it
    inputs: str  # the file of what each of its layers is usually given
    width: int
    layers: int
    graphs: tuple[str, ...]
    megabytes: int  # of disk to prepare it
    title: str = "the ear"  # as the players are told of it
    without: str = "use --engine vosk"  # how to do without it
    lender: "Size | None" = None  # of its embeddings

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


BASE = Size(
    name="whisper-base",
    model="whisper-base",
    changes="ear.npz",
    inputs="ear-inputs.npz",
    width=512,
    layers=6,
    graphs=("encoder", "voice", "memory", "decoder"),
    megabytes=150,
)
SMALL = Size(
    name="whisper-small",
    model="whisper-small",
    changes="second-ear.npz",
    inputs="second-ear-inputs.npz",
    width=768,
    layers=12,
    graphs=("encoder", "memory", "decoder"),
    megabytes=300,
    title="the sharper ears",
    without="run: referee models remove whisper-small",
)
LONG = replace(
    BASE,
    name="long",
    changes=None,
    inputs="long-look-inputs.npz",
    graphs=("long_encoder", "memory", "decoder"),
    megabytes=100,
    title="the ear for Relay",
    lender=BASE,
)
EVERY_SIZE = {size.name: size for size in (BASE, SMALL, LONG)}
SIZES = {name: size for name, size in EVERY_SIZE.items() if size.changes}  # those that we fit
