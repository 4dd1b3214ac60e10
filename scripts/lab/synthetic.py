"""Piper's public-domain synthetic voices. Piper is under the GPL, so only scripts run it."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig

from lab.corpus import RATE

VOICES = {
    "ljspeech": "en_US/ljspeech/medium/en_US-ljspeech-medium",
    "john": "en_US/john/medium/en_US-john-medium",
    "bryce": "en_US/bryce/medium/en_US-bryce-medium",
    "kristin": "en_US/kristin/medium/en_US-kristin-medium",
    "norman": "en_US/norman/medium/en_US-norman-medium",
    "cori": "en_GB/cori/high/en_GB-cori-high",
}
FITTED_ON = ("ljspeech", "john", "bryce")  # the others are kept for measuring


@cache
def _voice(name: str) -> PiperVoice:
    model, config = (hf_hub_download("rhasspy/piper-voices", f"en/{VOICES[name]}.onnx{end}") for end in ("", ".json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    settings = PiperConfig.from_dict(json.loads(Path(config).read_text(encoding="utf-8")))
    return PiperVoice(session=onnxruntime.InferenceSession(model, options), config=settings)


def say(text: str, voice: str, slowness: float = 1.0) -> np.ndarray:
    """The text at 16 kHz and unit loudness, with no silence around it."""
    chunks = list(_voice(voice).synthesize(text, SynthesisConfig(length_scale=slowness)))
    samples = soxr.resample(np.concatenate([chunk.audio_float_array for chunk in chunks]), chunks[0].sample_rate, RATE)
    power = np.convolve(samples**2, np.ones(160), "same")
    loud = np.flatnonzero(power > power.max() * 10**-3.5)
    samples = samples[loud[0] : loud[-1]]
    return (samples / samples.std()).astype(np.float32)
