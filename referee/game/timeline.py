"""Audio time against the clock. They part when the microphone drifts or is unplugged, or when audio is dropped."""

from collections import deque

BREAK = 0.25  # seconds late from which a block starts a new stretch
DRIFT = 0.001  # how fast, in seconds a second, a device's clock may fall behind ours


class Timeline:
    def __init__(self) -> None:
        self.audio = 0.0  # seconds taken in
        self._stretches: deque[tuple[float, float]] = deque(maxlen=500)  # (audio time of its start, clock - audio)

    def add(self, seconds: float, arrived: float) -> None:
        """A block can arrive late but never early, so the earliest arrival is the truest."""
        start, self.audio = self.audio, self.audio + seconds
        offset = arrived - self.audio
        if not self._stretches or offset > self._stretches[-1][1] + BREAK:
            self._stretches.append((start, offset))
        else:
            start, known = self._stretches[-1]
            self._stretches[-1] = (start, min(offset, known + DRIFT * seconds))

    def to_clock(self, audio: float) -> float:
        for start, offset in reversed(self._stretches):
            if start <= audio:
                return audio + offset
        return audio + (self._stretches[0][1] if self._stretches else 0.0)

    def to_audio(self, clock: float) -> float:
        """A time in a break is placed where the audio was cut."""
        cut = float("inf")
        for start, offset in reversed(self._stretches):
            if start + offset <= clock:
                return min(clock - offset, cut)
            cut = start
        return cut if self._stretches else 0.0
