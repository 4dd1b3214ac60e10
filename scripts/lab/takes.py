"""Synthetic speech, kept on disk: Piper is slow, and never says a thing the same way twice."""

import hashlib

import numpy as np

from lab import results
from referee.audio import Samples


def take(text: str, voice: str, slowness: float = 1.0) -> Samples:
    path = results.kept("takes") / f"{voice}-{hashlib.sha256(text.encode()).hexdigest()[:16]}-{slowness}.npy"
    if not path.exists():
        from lab import synthetic

        if voice in synthetic.FITTED_ON:
            raise ValueError(f"the ear was fitted on {voice}, so that voice measures nothing")
        with path.with_suffix(".new").open("wb") as file:
            np.save(file, synthetic.say(text, voice, slowness).astype(np.float16))
        path.with_suffix(".new").replace(path)
    return np.load(path).astype(np.float32)
