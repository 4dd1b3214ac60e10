"""Calm speech made into a raised voice. Its loudness is left to the caller.

Pitch and the first formant rise, the upper spectrum gains on the lower, and unvoiced sounds fall behind. The sizes
are estimates, not fitted on recordings, and the strain of a real shout is missing.
"""

import numpy as np
import parselmouth
from parselmouth.praat import call
from scipy import signal

from lab.corpus import RATE

# Each for one decibel of effort.
_OCTAVES = 1 / 27
_FIRST_FORMANT = 4.0  # hertz
_EMPHASIS = ((0, -0.5), (300, -0.4), (700, 0.0), (1500, 0.25), (3500, 0.35), (8000, 0.0))  # hertz, and decibels
_UNVOICED = -0.4  # decibels

_FRAME, _SMOOTH = 512, 30  # samples; a longer quefrency would take in the harmonics of a child's voice
_HERTZ = np.fft.rfftfreq(_FRAME, 1 / RATE)
_PITCHES = (60, 600)
_SHORTEST = RATE // 10


def raised(samples: np.ndarray, decibels: float, rng: np.random.Generator) -> np.ndarray:
    """About 10 decibels is loud talk, and 20 a shout. People differ in how much of each trend they show."""
    samples = samples.astype(np.float32)
    if decibels <= 0 or len(samples) < _SHORTEST or not samples.any():
        return samples
    pitch, *colour = decibels * rng.uniform(0.5, 1.5, 4)
    made = _higher(_brighter(samples, *colour), 2 ** (pitch * _OCTAVES))
    return (made * (samples.std() / made.std())).astype(np.float32)


def _brighter(samples: np.ndarray, opening: float, emphasis: float, unvoiced: float) -> np.ndarray:
    padded = np.pad(samples, (0, _FRAME))
    spectrum = signal.stft(padded, nperseg=_FRAME, noverlap=_FRAME * 3 // 4)[2]
    power = np.abs(spectrum) ** 2 + 1e-12
    voiced = np.clip(2 * power[_HERTZ < 1200].sum(0) / power.sum(0), 0, 1)
    cepstrum = np.fft.irfft(10 * np.log10(power), axis=0)
    cepstrum[_SMOOTH : 1 - _SMOOTH] = 0
    envelope = np.fft.rfft(cepstrum, axis=0).real
    came_from = np.interp(_HERTZ, [0, 500 + _FIRST_FORMANT * opening, 1600, RATE / 2], [0, 500, 1600, RATE / 2])
    moved = np.array([np.interp(came_from, _HERTZ, frame) for frame in envelope.T]).T
    tilt = emphasis * np.interp(_HERTZ, *np.transpose(_EMPHASIS))[:, None]
    gains = voiced * (moved - envelope + tilt) + (1 - voiced) * _UNVOICED * unvoiced
    return signal.istft(spectrum * 10 ** (gains / 20), nperseg=_FRAME, noverlap=_FRAME * 3 // 4)[1][: len(samples)]


def _higher(samples: np.ndarray, ratio: float) -> np.ndarray:
    """Each pulse of the voice is kept, and they are set closer together, so the formants stay where they are."""
    sound = parselmouth.Sound(samples.astype(float), RATE)
    manipulation = call(sound, "To Manipulation", 0.01, *_PITCHES)
    pitches = call(manipulation, "Extract pitch tier")
    call(pitches, "Multiply frequencies", sound.xmin, sound.xmax, ratio)
    call([pitches, manipulation], "Replace pitch tier")
    return np.resize(call(manipulation, "Get resynthesis (overlap-add)").values[0], len(samples))
