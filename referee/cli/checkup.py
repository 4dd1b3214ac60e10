"""The doctor's checks. They go through the same devices and the same listener as a game."""

import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from referee import folders, models
from referee.audio import RATE, Loudspeaker, Microphone, Samples, device_names, tones
from referee.audio.device import Device
from referee.audio.health import sound_settings
from referee.audio.messages import Direction
from referee.calls.terms import Situation, Strictness
from referee.cards import Card
from referee.errors import RefereeError
from referee.listening import open_listener, second_ear
from referee.listening.listener import Listener
from referee.voice.rendering import Renderer

WORD = "umbrella"
PATIENCE = 15.0  # seconds for the word to be said
_CARD = Card(WORD, ("rain", "wet", "open", "handle", "shade"))
_LINE = "This is the referee. If you can hear me, the loudspeaker and the voice are both working."
_TALK = 8  # seconds of it to time the listener on
_SLOW, _TOO_SLOW = 0.6, 1.0  # shares of real time
_FAINT = -50  # decibels below full scale, in the loudest block of speech
_GONE = 5.0  # seconds without a block
_HEADSET_RATE = 16_000


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "warning", "FAILED", "skipped", ""]  # none for an instruction
    subject: str
    text: str


def examine(
    microphone: Microphone, loudspeaker: Loudspeaker, engine: str, model: Path | None, strictness: Strictness
) -> Iterator[Finding]:
    yield storage()
    yield device(microphone, "input")
    yield device(loudspeaker, "output")
    speech = None
    try:
        speech = Renderer().render_afresh(_LINE)
        yield Finding("ok", "voice", "The speech engine answers.")
    except RefereeError as error:
        yield Finding("FAILED", "voice", str(error))
    if loudspeaker.opened:
        yield sound(microphone, loudspeaker, speech)
    try:
        listener = open_listener(engine, model, strictness)
    except RefereeError as error:
        yield Finding("FAILED", "model", str(error))
        yield Finding("skipped", "speed, word", "They need the model.")
        return
    yield Finding("ok", "model", f"The {engine} engine's model is checked and loaded.")
    yield speed(listener, speech, engine)
    if microphone.opened:
        yield from word(listener, microphone, loudspeaker)
    else:
        yield Finding("skipped", "level, word", "They need the microphone.")


def storage() -> Finding:
    home = folders.home()
    try:
        home.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home) as file:
            file.write(bytes(1 << 20))
    except OSError as error:
        remedy = "Make room on the disk, or set REFEREE_HOME to a folder of yours."
        return Finding("FAILED", "saving", f"Games cannot be saved in {home}: {error.strerror}. {remedy}")
    return Finding("ok", "saving", f"Games are saved in {home}")


def device(held: Device, direction: Direction) -> Finding:
    subject = "microphone" if direction == "input" else "loudspeaker"
    health, opened = held.wait(30), held.opened
    others = ", ".join(repr(name) for name in device_names(direction) if name != held.name)
    choice = f" For --{subject} there is also: {others}." if others else ""
    if opened is None:
        return Finding("FAILED", subject, (health.message or f"The {subject} does not open.") + choice)
    found = f"Using {opened.name!r}, at {opened.rate} Hz."
    if opened.stand_in:
        return Finding("warning", subject, f"{health.message} {found}{choice}")
    if opened.rate <= _HEADSET_RATE and direction == "input":
        return Finding("warning", subject, f"{found} A headset hears a room badly; prefer the laptop's own.{choice}")
    return Finding("ok", subject, found + choice)


def _decibels(samples: Samples) -> float:
    return float(20 * np.log10(samples.std() + 1e-6))


def _loudness_until(microphone: Microphone, end: float) -> list[float]:
    heard = []
    while time.monotonic() < end:
        if block := microphone.read():
            heard.append(_decibels(block.samples))
    return heard or [_decibels(np.zeros(1, np.float32))]


def sound(microphone: Microphone, loudspeaker: Loudspeaker, speech: Samples | None) -> Finding:
    """A loudspeaker that is turned down opens like any other. Only the microphone, or a person, can tell."""
    microphone.drain()
    before = _loudness_until(microphone, time.monotonic() + 0.5)
    played = loudspeaker.queue(np.concatenate([tones.bell(), *([] if speech is None else [speech])]))
    if played is None:
        return Finding("FAILED", "sound", loudspeaker.health.message)
    during = _loudness_until(microphone, played.end + 0.3)
    if np.percentile(during, 75) > np.median(before) + 10:
        return Finding("ok", "sound", "The microphone heard the referee's bell and voice.")
    remedy = f"If you did not either, turn the volume up, or choose the loudspeaker in {sound_settings('output')}."
    return Finding("warning", "sound", f"The referee rang its bell, and the microphone did not hear it. {remedy}")


def speed(listener: Listener, speech: Samples | None, engine: str) -> Finding:
    if speech is None:  # an engine may skip silence, so it is given something to work on
        speech = np.concatenate([tones.buzzer(), tones.chime(), tones.bell()])
    listener.expect(Situation("taboo", _CARD, 0, giver="Referee", guessers=("You",)))
    began, taken_in = time.perf_counter(), listener.now
    for block in np.resize(speech, _TALK * RATE).reshape(-1, RATE // 50):
        listener.hear(block)
        if time.perf_counter() - began > _TALK:
            break
    share = (time.perf_counter() - began) / (listener.now - taken_in)
    listener.expect(Situation())
    return speed_finding(share, engine)


def speed_finding(share: float, engine: str) -> Finding:
    found = f"Hearing a second of talk takes {share:.2f} s."
    if share < _SLOW:
        return Finding("ok", "speed", found)
    remedy = "Plug the laptop in, turn off battery saving and close other programs"
    remedy += "." if engine == "vosk" else ", or try the lighter --engine vosk."
    if engine == "whisper" and models.find(second_ear.MODEL).installed.is_dir():
        remedy += f" To do without its second opinion, run: referee models remove {second_ear.MODEL}"
    verdict: Literal["warning", "FAILED"] = "warning" if share < _TOO_SLOW else "FAILED"
    return Finding(verdict, "speed", f"{found} The referee will be late, and miss words. {remedy}")


def word(listener: Listener, microphone: Microphone, loudspeaker: Loudspeaker) -> Iterator[Finding]:
    # With one player in the room, nothing hangs on who spoke.
    listener.expect(Situation("relay", Card(WORD, kind="action"), 1, guessers=("You",)))
    microphone.drain()
    yield Finding("", "", f"Now say {WORD.upper()}, from where you will sit.")
    loudest, heard, deadline = -120.0, False, listener.now + PATIENCE
    while not heard and listener.now < deadline and (block := microphone.read(_GONE)):
        loudest = max(loudest, _decibels(block.samples))
        calls = listener.hear(block.samples, hurry=microphone.backlog > 0.2)
        heard = any(call.kind == "correct" for call in calls)
    played = loudspeaker.play(tones.buzzer()) if heard else None
    yield level(microphone, loudest)
    if heard:
        yield Finding("ok", "word", f"BUZZ! The referee heard {WORD.upper()}.")
    else:
        remedy = "Come nearer, turn any music down, check that this is the right microphone, and try again."
        yield Finding("FAILED", "word", f"The referee did not hear it in {PATIENCE:.0f} seconds. {remedy}")
    if played:
        time.sleep(max(0.0, played.end + 0.1 - time.monotonic()))


def level(microphone: Microphone, loudest: float) -> Finding:
    health = microphone.health
    if health.broken or health.state == "clipping":
        return Finding("FAILED" if health.broken else "warning", "level", health.message)
    found = f"The loudest sound was {loudest:.0f} dB; talk is best between -40 and -10."
    if loudest < _FAINT:
        remedy = f"Come nearer, or turn the microphone up in {sound_settings('input')}."
        return Finding("warning", "level", f"{found} {remedy}")
    return Finding("ok", "level", found)
