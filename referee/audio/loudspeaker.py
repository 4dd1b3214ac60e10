"""The loudspeaker: tones at once, speech in turn, and the time at which each will be heard."""

import time
from dataclasses import dataclass, field

from referee.audio.device import Device
from referee.audio.messages import Cut, Opened, Play, Report
from referee.audio.resampling import RATE, Samples

_BREATH = 0.15  # seconds between two lines
_HEAD_START = 0.02  # seconds to carry a line to the device's process


@dataclass(frozen=True)
class Played:
    start: float  # on time.monotonic, as it leaves the loudspeaker
    end: float
    text: str = ""  # none for a tone
    samples: Samples | None = field(default=None, compare=False, repr=False)


class Loudspeaker(Device):
    def __init__(self, device: str | None = None) -> None:
        self.speaking_until = 0.0
        super().__init__("output", device)

    def play(self, samples: Samples) -> Played | None:
        """Sound it now, over anything else. None if there is no loudspeaker."""
        return self._send(samples, 0.0, "", speech=False)

    def queue(self, samples: Samples, text: str = "") -> Played | None:
        """Sound it after the speech that is already queued."""
        with self._changed:
            played = self._send(samples, self.speaking_until + _BREATH, text, speech=True)
            if played:
                self.speaking_until = played.end
            return played

    def cut(self) -> None:
        """Stop the speech, and drop what is queued. Tones ring on."""
        with self._changed:
            self.speaking_until = 0.0
            self._order(Cut())

    def _send(self, samples: Samples, not_before: float, text: str, *, speech: bool) -> Played | None:
        opened = self.opened
        if opened is None:
            return None
        start = max(not_before, time.monotonic() + opened.latency + (_HEAD_START if speech else 0.0))
        self._order(Play(samples, start, speech))
        return Played(start, start + len(samples) / RATE, text, samples)

    def _take(self, report: Report) -> None:
        if isinstance(report, Opened):
            self.speaking_until = 0.0
