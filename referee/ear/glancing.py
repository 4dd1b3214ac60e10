"""Encoding a window for a third of the work, by keeping what the last pass made of the frames that they share."""

import numpy as np

from referee import folders
from referee.audio import Samples
from referee.audio.mel import BANDS, logarithmic, mel_power, mel_power_after
from referee.ear.network import Matrix, Network
from referee.ear.sizes import FRAME_SAMPLES, FRAMES

USUAL = "ear-usual.npz"
_REDONE = 8  # frames: the newest that the last pass had, which it encoded without knowing what followed
_LEAST_KEPT = 30  # frames


class Glancer:
    """The encoder for one stream of audio. `end` is where a window ends in it, in samples."""

    def __init__(self, network: Network) -> None:
        self._network = network
        with np.load(folders.bundled("models") / USUAL) as stored:
            usual = stored["places"].astype(np.float32) @ stored["patterns"].astype(np.float32)
        self._usual = [np.array(part) for part in np.split(usual, np.cumsum(network.kept_widths)[:-1], axis=1)]
        self._kept: list[Matrix] = []
        self._power: Matrix = np.zeros((BANDS, 0), np.float32)  # two columns a frame
        self._end = 0

    def in_full(self, window: Samples, end: int) -> tuple[Matrix, Matrix]:
        """Just as `Network.encode`."""
        return self._encode(mel_power(window), end, None)

    def glance(self, window: Samples, end: int) -> Matrix | None:
        """Nearly the same phones, or None if the last window is of no use to this one."""
        moved, odd = divmod(end - self._end, FRAME_SAMPLES)
        count = FRAMES - moved - _REDONE
        if not self._kept or odd or count < _LEAST_KEPT:
            return None
        # Whisper writes each frame's place into it, so a frame that moves up the window is told its new one.
        were = slice(moved, moved + count)
        past = [kept[were] - usual[were] + usual[:count] for kept, usual in zip(self._kept, self._usual, strict=True)]
        power = mel_power_after(self._power[:, 2 * were.start : 2 * were.stop], window)
        return self._encode(power, end, past)[0]

    def _encode(self, power: Matrix, end: int, past: list[Matrix] | None) -> tuple[Matrix, Matrix]:
        phones, self._kept = self._network.encode_mel(logarithmic(power), past)
        self._power, self._end = power, end
        return phones, self._kept[-1]
