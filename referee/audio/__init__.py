"""Devices, sound files, resampling and tones."""

from referee.audio.resampling import RATE, Resampler, Samples, resample

__all__ = ["RATE", "Resampler", "Samples", "resample"]
