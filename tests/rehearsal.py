"""Synthetic players at a real `referee play --terminal`. They read its lines, talk into the virtual microphone and
press no key. What it ruled is read from its saved game, and what it sounded from the recorded loudspeaker."""

import json
import queue
import re
import subprocess
import sys
import threading
import time
from dataclasses import dataclass

import numpy as np

from referee.audio import RATE, tones
from referee.store import log
from tests.talk import ANSWER, CARDS, CLUE, HARMLESS, SLIP, clip, word_end
from tests.virtual_audio import until

TRIES = 4  # like people, they say it again when nothing happens
PATIENCE = 3.0  # seconds


@dataclass(frozen=True)
class Cue:
    """A line that ends on the word which a tone should answer."""

    began: float
    samples: np.ndarray
    tone: np.ndarray


class Rehearsal:
    def __init__(self, room, folder, game, *flags, eager=False):
        """`eager` players say that they are ready while the referee is still calling on them."""
        self.room, self.microphone = room, room.tap("mic")
        self.transcript, self.planned, self.cues, self.repeated = [], [], [], []
        self.eager, self._folder, self._lines = eager, folder, queue.SimpleQueue()
        kind = "taboo" if game == "taboo" else "action"
        cards = [
            {"answer": card.answer, "taboo": card.taboo if kind == "taboo" else [], "kind": kind}
            for card in CARDS.values()
        ]
        (deck := folder / "deck.json").write_text(json.dumps(cards))
        self.began = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "referee", "play", "--terminal", "--game", game, "--deck", deck, "--seed=1", *flags],
            env=room.env | {"REFEREE_HOME": str(folder / "home")},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    @property
    def state(self):
        return log.read(next((self._folder / "home" / "games").glob("*.jsonl"))).state

    @property
    def rulings(self):
        """In the form of `planned`: the answer, the outcome, and who said it."""
        return [
            (play.card.answer, play.outcome, play.moment.speaker if play.moment else None)
            for play in self.state.plays
            if play.outcome
        ]

    def shown(self, pattern, timeout=75.0):
        """The next line that starts so."""
        found = self._next(pattern, timeout)
        assert found, "\n".join([f"{pattern!r} never came after:", *(line for _, line in self.transcript[-25:])])
        return found

    def let_it_finish(self, since=None):
        """Wait until the loudspeaker is quiet, and with `since`, until it has first said something."""
        first, give_up = self.room.loudspeaker.index_at(since or time.monotonic() - 1), time.monotonic() + 15
        while time.monotonic() < give_up:
            loud = np.abs(self.room.loudspeaker.samples(first)) > 0.01
            if (not since or loud.sum() > 0.5 * RATE) and not loud[-round((0.8 if since else 0.3) * RATE) :].any():
                return
            time.sleep(0.05)

    def say(self, player, line, *, at_once=False):
        if not at_once:
            self.let_it_finish()
        began = self.room.say(clip(player, line))
        time.sleep(0.3)
        return began

    def insist(self, player, line, response, tone=None, *, at_once=False):
        for attempt in range(TRIES):
            began = self.say(player, line, at_once=at_once and not attempt)
            if self._next(response, PATIENCE):
                self.cues += [] if tone is None else [Cue(began, clip(player, line), tone)]
                return
            self.repeated.append(f"{player}: {line} (try {attempt + 1})")
        self.shown(response, PATIENCE)

    def roll_call(self, players):
        self.shown(f"Roll call: {players[0]},")
        for player, following in zip(players, [*players[1:], None], strict=True):
            self.let_it_finish(since=time.monotonic() - 0.3)
            self.insist(player, "roll call", f"Roll call: {following}," if following else "Ready:")

    def begin_turn(self):
        """Whoever is called on says that they are ready."""
        player = self.shown(r"Referee: (\w+)(, your turn| is the Chosen One)")[1]
        if self.eager:
            first = self.room.loudspeaker.index_at(time.monotonic())
            until(lambda: (np.abs(self.room.loudspeaker.samples(first)) > 0.01).any())
        else:
            self.let_it_finish(since=time.monotonic() - 0.3)
        self.insist(player, "I'm ready.", "Turn:|Look away:", at_once=self.eager)
        return player

    def taboo_card(self, giver, guesser, outcome):
        answer = self.shown(r"Card: (\w+)")[1]
        time.sleep(0.7)
        if outcome == "correct":
            self.say(giver, CLUE[answer])
            self.say(guesser, HARMLESS[answer])
            self.insist(guesser, ANSWER[answer], "Correct:", tones.chime())
        elif outcome == "buzz":
            self.insist(giver, SLIP[answer], "Buzz:", tones.buzzer())
        elif outcome == "pass":
            self.say(giver, CLUE[answer])
            self.insist(giver, "Pass.", "Pass:")
        else:
            self.say(giver, CLUE[answer])
        self.planned.append((answer, outcome, {"correct": guesser, "missed": None}.get(outcome, giver)))

    def relay_card(self, chosen, winning_timer, *, blurt=False):
        """The Chosen One guesses wrong until that timer, from 0. With `blurt`, the first performer gives the answer."""
        for timer in range(4):
            performer = self.shown(r"Gap: (\w+)")[1]
            answer = self.shown(r"Card: (\w+)")[1]
            time.sleep(0.5)
            self.insist(performer, "Go!", "Timer:")
            if blurt and timer == 0:
                self.say(performer, ANSWER[answer])
            if timer == winning_timer:
                self.insist(chosen, ANSWER[answer], "Correct", tones.chime())
                self.planned.append((answer, "correct", chosen))
                return
            self.say(chosen, "Is it a giraffe?")
        self.planned.append((answer, "missed", None))

    def find(self, sound, under=None):
        """When the loudspeaker played this, each time. A line may start under a tone, which lowers its likeness.

        A short line that lies wholly `under` a tone also loses strength, when the two fall out of phase.
        """
        cancelled = 0 if under is None else -np.correlate(under, sound, "full").min() / (sound @ sound)
        return _times(self.room.loudspeaker, sound, 0.0, float("inf"), 0.4, strength=0.9 - cancelled)

    def delay(self, cue):
        """Seconds from the word's end at the microphone to the tone's start at the loudspeaker, if both are found."""
        last = cue.began + len(cue.samples) / RATE + PATIENCE + 1
        said = _times(self.microphone, cue.samples, cue.began - 0.5, last, 0.4)
        sounded = _times(self.room.loudspeaker, cue.tone, cue.began, last, 0.7)
        return sounded[0] - said[0] - word_end(cue.samples) if said and sounded else None

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self.transcript.append((time.monotonic(), line.rstrip()))
                self._lines.put(line)
        self._lines.put(None)

    def _next(self, pattern, timeout):
        deadline = time.monotonic() + timeout
        try:
            while line := self._lines.get(timeout=max(0, deadline - time.monotonic())):
                if found := re.match(pattern, line):
                    return found
        except queue.Empty:
            pass
        return None


def _times(tap, sound, start, end, likeness, strength=0.0):
    """When a recording holds the sound, by normalised correlation, at that share of its strength or more."""
    first = tap.index_at(start)
    recording = tap.samples(first)[: tap.index_at(end) - first].astype(float)
    if len(recording) <= len(sound):
        return []
    size = 1 << len(recording).bit_length()
    energy = np.cumsum(np.concatenate([[0], recording**2]))
    energy = energy[len(sound) :] - energy[: -len(sound)]
    fits = np.fft.irfft(np.fft.rfft(recording, size) * np.fft.rfft(sound, size).conj())[: len(energy)]
    fits[fits < strength * float(sound @ sound)] = 0
    fits /= np.sqrt(np.maximum(energy, 0.01) * float(sound @ sound))
    times = []
    while fits[best := fits.argmax()] > likeness:
        times.append(tap.time_of(first + best))
        fits[max(0, best - len(sound)) : best + len(sound)] = 0
    return sorted(times)
