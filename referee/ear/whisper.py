"""The default engine. It does not transcribe and compare: it asks how well the audio fits each phrase."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from referee.audio import RATE, Samples
from referee.audio.tape import Tape
from referee.ear import confidence
from referee.ear.confidence import Evidence
from referee.ear.engine import Heard
from referee.ear.glancing import Glancer
from referee.ear.long_look import LongLook, words_after
from referee.ear.network import Matrix, Network
from referee.ear.reading import Reader
from referee.ear.second import SecondOpinion
from referee.ear.sizes import FRAME, FRAME_SAMPLES, LONG_WINDOW, WINDOW
from referee.ear.spotting import Spot, Spotter, new_sounds
from referee.ear.suspects import KEEN_HOP, LEAST_CHANCE, Suspect, Suspects
from referee.words import pronounce

HOP = 0.22  # seconds between looks, around a phrase
IDLE_HOP = 0.4  # too short for most phrases to be said and ripen in it
RECENT = 0.9  # seconds since its last phone began; a drawn-out "caaar" may only just have ended
_WAIT = 0.15  # seconds after its last phone
_LEAST_MERIT = -4.0
_LEEWAY = 4.0  # in merit, for an expected phrase
_SHORT = 4  # phones
_GLANCE_ERROR, _MOST_ERROR = 0.8, 5.0  # in merit: for each phone after the second, and in all
_PROMISING = 0.0  # the merit for which a phrase gets a look as soon as it is ripe
_MOST_READ = 5  # phrases in one look
_HASTY, _HASTY_FOR = 0.8, 0.16  # a lower chance, within so many seconds of a phrase's end, waits for the next look
_CLEAR = 0.97  # a chance that needs no second opinion
_LONG_LOOK = (0.1, 0.95)  # the chances between which a phrase gets a long look


class Recent(NamedTuple):
    ripe: list[Spot]  # worth a close look now
    unripe: list[Spot]  # may be soon
    begun: bool  # whether the window ends in the middle of a phrase


class WhisperEngine:
    def __init__(
        self,
        download: Path,
        second: SecondOpinion | None = None,
        long: LongLook | None = None,
        brisk: Collection[str] = (),
    ) -> None:
        """The `brisk` phrases get no long look."""
        self._network, self._second, self._long, self._brisk = Network(download), second, long, brisk
        self._glancer, self._reader = Glancer(self._network), Reader(self._network, download)
        self._spotter, self._thorough, self._expected = Spotter(()), False, frozenset[str]()
        self._tape = Tape(LONG_WINDOW)
        self._looked = self._looked_in_full = 0  # samples
        self._hop, self._keen = HOP, False
        self._suspects = Suspects()
        self.peaks = np.zeros(0)  # when each recent speech sound was made

    @property
    def has_second_opinion(self) -> bool:
        return self._second is not None

    def consult(self, second: SecondOpinion) -> None:
        """Safe from any thread."""
        self._second = second

    def can_say(self, phrase: str) -> bool:
        return bool(pronounce(phrase))

    def listen_for(self, phrases: Collection[str], *, thorough: bool = False, expected: Collection[str] = ()) -> None:
        self._spotter, self._thorough, self._expected = Spotter(sorted(phrases)), thorough, frozenset(expected)
        self._suspects.watch_only(phrases)
        if self._keen and not self._suspects.keen():
            self._hop, self._keen = HOP, False

    def hear(self, block: Samples, *, hurry: bool = False) -> list[Heard]:
        heard: list[Heard] = []
        while len(block):
            due = self._looked + round((IDLE_HOP if hurry else self._hop) / FRAME) * FRAME_SAMPLES
            wanted = max(0, due - self._tape.length)
            self._tape.add(block[:wanted])
            block = block[wanted:]
            if self._tape.length >= due:
                heard += self._look(hurry)
        return heard

    def sounds(self, start: float, end: float) -> int:
        return int(((self.peaks >= start) & (self.peaks < end)).sum())

    def voice_frames(self, samples: Samples) -> Matrix:
        return self._network.voice_frames(samples)

    def _look(self, hurry: bool) -> list[Heard]:
        self._looked, now = self._tape.length, self._tape.now
        window = self._tape.between(now - WINDOW, now)
        if not window.any():
            return []
        window = np.pad(window, (round(WINDOW * RATE) - len(window), 0))
        self._suspects.move_on(now)
        if (hurry or not self._keen) and (phones := self._glancer.glance(window, self._looked)) is not None:
            # A glance is enough to see that there is nothing to judge. No phrase is judged on one.
            recent = self._spots(phones)
            if not any(map(self._suspects.wants, recent.ripe)):
                self._plan(phones, recent, now)
                return []
        phones, memory = self._glancer.in_full(window, self._looked)
        self._looked_in_full = self._looked
        recent = self._spots(phones)
        heard = self._judge(recent.ripe, window, phones, memory, hurry=hurry)
        self._plan(phones, recent, now)
        return heard

    def _spots(self, phones: Matrix) -> Recent:
        ago = (self._looked - self._looked_in_full) / RATE
        least = _LEAST_MERIT - (_MOST_ERROR if ago else 0) - (_LEEWAY if self._expected else 0)
        recent = recent_spots(self._spotter, phones, least)
        ripe = [spot for spot in recent.ripe if spot.merit >= self._bar(spot, glanced=_unripe_for(spot) + ago > 0)]
        return Recent(ripe, [spot for spot in recent.unripe if spot.merit >= self._bar(spot)], recent.begun)

    def _bar(self, spot: Spot, *, glanced: bool = False) -> float:
        """A short phrase fits by chance so often that it needs one more merit for each phone that it lacks.

        Glances never take back a phone, so a phrase that has had no full look gets the benefit of the doubt.
        """
        error = min(_MOST_ERROR, _GLANCE_ERROR * max(0, spot.phones - 2)) if glanced else 0
        return _LEAST_MERIT + max(0, _SHORT - spot.phones) - error - (_LEEWAY if spot.phrase in self._expected else 0)

    def _judge(self, ripe: list[Spot], window: Samples, phones: Matrix, memory: Matrix, *, hurry: bool) -> list[Heard]:
        suspects, now = {spot: self._suspects.note(spot) for spot in ripe}, self._tape.now
        if not (due := list(filter(self._suspects.wants, ripe))[:_MOST_READ]):
            return []
        readings, chances, close, longer = self._reader.read(memory, [spot.phrase for spot in due]), {}, {}, {}
        for spot, reading in zip(due, readings, strict=True):
            evidence, suspect = confidence.evidence(spot, reading, phones), suspects[spot]
            chance, longer[spot] = confidence.chance(evidence), reading.written if evidence.inside else None
            suspect.judged(chance, now)
            hasty = chance < _HASTY and now - suspect.end < _HASTY_FOR
            if chance > max(suspect.best, LEAST_CHANCE) and not hasty:
                suspect.best = chances[spot] = chance
                if chance < _CLEAR:
                    close[spot] = evidence
        if close and self._second and not hurry:
            chances |= self._second.chances(window, close, readings[0].transcript)
        if self._thorough and not hurry:
            chances |= self._look_long({spot: (chances[spot], one) for spot, one in close.items()}, phones)
        news = (_news(suspects[spot], chance, longer[spot], now) for spot, chance in chances.items())
        return [heard for heard in news if heard]

    def _look_long(self, close: Mapping[Spot, tuple[float, Evidence]], phones: Matrix) -> dict[Spot, float]:
        """New chances for the phrases that are still in question."""
        due = [spot for spot, (chance, _) in close.items() if _LONG_LOOK[0] < chance < _LONG_LOOK[1]]
        due = [spot for spot in due if spot.phrase not in self._brisk]
        if not (due and self._long):
            return {}
        stretch = self._tape.between(self._tape.now - LONG_WINDOW, self._tape.now)
        readings = self._long.read(stretch, {spot.phrase: words_after(spot, phones) for spot in due})
        return {
            spot: confidence.after_a_long_look(*close[spot], spot.phrase, readings[spot.phrase])
            for spot in due
            if readings
        }

    def _plan(self, phones: Matrix, recent: Recent, now: float) -> None:
        """Looks are the main cost, so they are spent where a phrase is about to be judged."""
        self._note_sounds(phones, now - WINDOW)
        self._keen = self._suspects.keen()
        awaited = list(filter(self._suspects.wants, recent.unripe))
        near = awaited or (recent.begun and self.sounds(now - IDLE_HOP, now)) or self._suspects.just_heard()
        usual = KEEN_HOP if self._keen else HOP if near else IDLE_HOP
        promising = (spot for spot in awaited if spot.merit >= _PROMISING)
        self._hop = max(3 * FRAME, min([usual, *(_unripe_for(spot) + FRAME for spot in promising)]))

    def _note_sounds(self, phones: Matrix, origin: float) -> None:
        """The later half of this window replaces what earlier looks made of that time."""
        peaks, middle = origin + FRAME * new_sounds(phones), origin + WINDOW / 2
        kept = self.peaks[(self.peaks < middle) & (self.peaks > origin - 30)]
        self.peaks = np.concatenate([kept, peaks[peaks >= middle]])


def _news(suspect: Suspect, chance: float, longer: str | None, now: float) -> Heard | None:
    if chance <= max(suspect.reported, LEAST_CHANCE):
        return None
    suspect.reported = chance
    either = (longer, confidence.either(chance)) if longer else None
    return Heard(suspect.spot.phrase, max(0, suspect.start), min(now, suspect.end), chance, either)


def _unripe_for(spot: Spot) -> float:
    """A word is not judged until a little has followed it: "car" may be "carpet"."""
    return _WAIT - (WINDOW - spot.last * FRAME)


def recent_spots(spotter: Spotter, phones: Matrix, least: float = _LEAST_MERIT) -> Recent:
    spots, begun = spotter.survey(phones, round((WINDOW - RECENT) / FRAME), least)
    ripe = [spot for spot in spots if _unripe_for(spot) <= 0]
    return Recent(ripe, [spot for spot in spots if _unripe_for(spot) > 0], begun)
