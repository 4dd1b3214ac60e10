"""What passes between the referee and the process that holds a device. Times are on `time.monotonic`."""

from dataclasses import dataclass
from typing import Literal

from referee.audio.resampling import RATE, Samples

Direction = Literal["input", "output"]


@dataclass(frozen=True)
class Opened:
    name: str
    rate: int
    channels: int
    latency: float  # seconds
    stand_in: bool  # the device asked for would not open, and this is the system's default


@dataclass(frozen=True)
class Failed:
    state: Literal["no portaudio", "missing"]


@dataclass(frozen=True)
class Alive:
    """The loudspeaker is still taking sound."""


@dataclass(frozen=True)
class Block:
    samples: Samples
    end: float  # when its last sample was heard
    clipped: float = 0.0  # the share of the device's samples that were at full scale

    @property
    def seconds(self) -> float:
        return len(self.samples) / RATE

    @property
    def start(self) -> float:
        return self.end - self.seconds


@dataclass(frozen=True)
class Play:
    samples: Samples
    start: float
    speech: bool


@dataclass(frozen=True)
class Cut:
    """Stop all speech. Tones ring on."""


Report = Opened | Failed | Alive | Block
Order = Play | Cut
