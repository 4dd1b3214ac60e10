"""Stands in for sounddevice in a device's process, to be the hardware that a sound server cannot imitate.

It reads the JSON file named by FAKE_HARDWARE: the devices once, as PortAudio does, and the `fault` at every block.
"""

import json
import os
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np


def hardware():
    return json.loads(Path(os.environ["FAKE_HARDWARE"]).read_text())


DEVICES = hardware()["devices"]
if hardware()["fault"] == "no library":
    raise OSError("PortAudio library not found")


class PortAudioError(Exception):
    pass


def query_devices():
    return [
        {
            "index": index,
            "name": device["name"],
            "hostapi": device.get("system", 0),
            "max_input_channels": device["channels"],
            "max_output_channels": device["channels"],
            "default_samplerate": 48_000.0,
        }
        for index, device in enumerate(DEVICES)
    ]


def query_hostapis():
    def default(system):
        return next((device["index"] for device in query_devices() if device["hostapi"] == system), -1)

    return [
        {"name": name, "default_input_device": default(system), "default_output_device": default(system)}
        for system, name in enumerate(["MME", "Windows WASAPI"])
    ]


class InputStream:
    active = True

    def __init__(self, *, device, samplerate, channels, dtype, blocksize, latency, callback):
        if (samplerate, channels) != (DEVICES[device]["rate"], DEVICES[device]["channels"]):
            raise PortAudioError("Invalid sample rate")
        self.latency, self._rate, self._callback = latency, samplerate, callback
        self._frames = np.zeros((blocksize, channels), dtype)

    def start(self):
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self):
        t = np.arange(len(self._frames)) / self._rate
        while (now := hardware())["fault"] != "hung":
            if now["fault"] == "abort":
                os._exit(134)
            self._frames[:] = np.clip(now["gain"] * np.sin(2 * np.pi * 440 * t), -1, 1)[:, None]
            self._callback(self._frames, len(t), None, SimpleNamespace(input_overflow=False))
            t += len(t) / self._rate
            time.sleep(0.002)  # about ten times as fast as life


OutputStream = InputStream
