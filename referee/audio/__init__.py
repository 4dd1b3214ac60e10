"""Devices, sound files, resampling and tones."""

from referee.audio import tones
from referee.audio.device import device_names
from referee.audio.health import Health
from referee.audio.loudspeaker import Loudspeaker, Played
from referee.audio.messages import Block
from referee.audio.microphone import Microphone
from referee.audio.resampling import RATE, Resampler, Samples, resample

__all__ = [
    "RATE",
    "Block",
    "Health",
    "Loudspeaker",
    "Microphone",
    "Played",
    "Resampler",
    "Samples",
    "device_names",
    "resample",
    "tones",
]
