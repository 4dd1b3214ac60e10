"""Speech said more slowly or quickly at the same pitch. People who call out draw out their vowels: "piiizzaaa"."""

import numpy as np

from lab.corpus import RATE, Word

_HOP, _SLACK = 200, 90  # samples; the slack must span half the period of a deep voice
_FADE = np.hanning(2 * _HOP + 1)[:-1].astype(np.float32)


def paced(samples: np.ndarray, words: list[Word], slowness: float) -> tuple[np.ndarray, list[Word]]:
    """Overlapping pieces, each shifted to go on where the last left off. The loud parts take most of the change."""
    count = len(samples) // _HOP
    if count < 4:
        return samples, words
    loudness = np.convolve(samples[: count * _HOP].reshape(count, _HOP).std(1), [0.25, 0.5, 0.25], "same")
    takes = slowness ** np.minimum(0.3 + 0.7 * loudness / (loudness.mean() + 1e-9), 1.7)
    before, after = np.arange(count + 1) * _HOP, np.concatenate([[0], np.cumsum(takes)]) * _HOP
    source = np.pad(samples, (_HOP + _SLACK, 4 * _HOP))
    out, onward = np.zeros(int(after[-1]) + 3 * _HOP, np.float32), _SLACK
    for at in range(0, int(after[-1]) + _HOP, _HOP):
        near = int(np.interp(at, after, before))
        fits = np.correlate(source[near : near + 2 * (_SLACK + _HOP)], source[onward : onward + 2 * _HOP])
        first = near + int(fits.argmax())
        out[at : at + 2 * _HOP] += _FADE * source[first : first + 2 * _HOP]
        onward = first + _HOP
    times = np.interp([word[1:] for word in words], before / RATE, after / RATE).tolist()
    return out[_HOP : _HOP + int(after[-1])], [(word[0], *span) for word, span in zip(words, times, strict=True)]
