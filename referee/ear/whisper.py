"""The default engine. It does not transcribe and compare: it asks how well the audio fits each phrase."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from referee.audio import RATE, Samples
from referee.audio.tape import Tape
from referee.ear import confidence
from referee.ear.engine import Heard
from referee.ear.glancing import Glancer
from referee.ear.network import Matrix, Network
from referee.ear.phones import GAP
from referee.ear.reading import Reader
from referee.ear.second import SecondOpinion
from referee.ear.sizes import FRAME, WINDOW
from referee.ear.spotting import Spot, Spotter
from referee.words import pronounce

HOP = 0.22  # seconds between looks
KEEN_HOP = 0.1  # just after a phrase that may have been said
HUSHED_HOP = 0.3  # while nobody speaks
HURRIED_HOP = 0.4
RECENT = 0.9  # seconds since its last phone began; a drawn-out "caaar" may only just have ended
_WAIT = 0.15  # seconds after its last phone
_LEAST_MERIT = -4.0
_GLANCE_ERROR = 1.0  # in merit
_PROMISING = 0.0  # the merit for which a phrase gets a look as soon as it is ripe
_MOST_READ = 5  # phrases in one look
_LEAST_CHANCE = 0.01
_HASTY, _HASTY_FOR = 0.8, 0.16  # a lower chance, within so many seconds of a phrase's end, waits for the next look
_CLEAR = 0.97  # a chance that needs no second opinion
_CERTAIN = 0.995
_LEAD, _TAIL = 0.05, 0.07  # seconds from a word's start to its first phone's peak, and from its last to its end


@dataclass
class _Suspect:
    """A phrase at one place in the audio, over the several looks that take it in."""

    start: float
    end: float
    best: float = 0.0  # before any second opinion
    reported: float = 0.0
    watched: bool = False
    rests_until: float = 0.0


class WhisperEngine:
    def __init__(self, download: Path, second: SecondOpinion | None = None) -> None:
        self._network, self._second = Network(download), second
        self._glancer, self._reader = Glancer(self._network), Reader(self._network, download)
        self._spotter, self._thorough = Spotter(()), False
        self._tape = Tape(WINDOW)
        self._looked = 0  # samples
        self._hop = HOP
        self._suspects: dict[str, _Suspect] = {}
        self.peaks = np.zeros(0)  # when each recent speech sound was made

    def can_say(self, phrase: str) -> bool:
        return bool(pronounce(phrase))

    def listen_for(self, phrases: Collection[str], *, thorough: bool = False) -> None:
        self._spotter, self._thorough = Spotter(sorted(phrases)), thorough

    def hear(self, block: Samples, *, hurry: bool = False) -> list[Heard]:
        heard: list[Heard] = []
        while len(block):
            due = self._looked + round((HURRIED_HOP if hurry else self._hop) / FRAME) * round(FRAME * RATE)
            piece, block = np.split(block, [max(0, due - self._tape.length)])
            self._tape.add(piece)
            if self._tape.length >= due:
                heard += self._look(hurry)
        return heard

    def sounds(self, start: float, end: float) -> int:
        return int(((self.peaks >= start) & (self.peaks < end)).sum())

    def voice_frames(self, samples: Samples) -> Matrix:
        return self._network.voice_frames(samples)

    def _look(self, hurry: bool) -> list[Heard]:
        self._looked, now = self._tape.length, self._tape.now
        window, origin = self._tape.between(now - WINDOW, now), now - WINDOW
        if not window.any():
            return []
        window = np.pad(window, (round(WINDOW * RATE) - len(window), 0))
        self._suspects = {phrase: one for phrase, one in self._suspects.items() if one.end > now - WINDOW}
        phones, memory, ripe, unripe = self._encode(window, now, expectant=self._hop < HOP and not hurry)
        self._note_sounds(phones, origin)
        due = [(spot, one) for spot in ripe if (one := self._suspect(spot, origin)).rests_until <= now][:_MOST_READ]
        readings = self._reader.read(memory, [spot.phrase for spot, _ in due]) if due else []
        chances, close, second = {}, {}, self._second if self._thorough and not hurry else None
        for (spot, suspect), reading in zip(due, readings, strict=True):
            chance = confidence.chance(figures := confidence.evidence(spot, reading, phones))
            suspect.rests_until = now + _rest(chance, now - suspect.end, ended=spot.closing < 1)
            suspect.watched |= chance > 0.1
            hasty = chance < _HASTY and now - suspect.end < _HASTY_FOR and not second
            if chance > max(suspect.best, _LEAST_CHANCE) and not hasty:
                suspect.best = chances[spot] = chance
                if chance < _CLEAR:
                    close[spot] = figures
        if close and second:
            chances |= second.chances(window, close, readings[0].transcript)
        self._hop = self._next_hop(unripe, now)
        return [heard for spot, chance in chances.items() if (heard := self._news(spot.phrase, chance, now))]

    def _encode(self, window: Samples, now: float, *, expectant: bool) -> tuple[Matrix, Matrix, list[Spot], list[Spot]]:
        """A glance is enough to see that there is nothing to judge. No phrase is judged on one."""
        if not expectant and (glance := self._glancer.glance(window, self._looked)):
            ripe, unripe = recent_spots(self._spotter, glance[0], _LEAST_MERIT - _GLANCE_ERROR)
            if all(self._placed(spot, now - WINDOW).rests_until > now for spot in ripe):
                return *glance, ripe, unripe
        phones, memory = self._glancer.in_full(window, self._looked)
        return phones, memory, *recent_spots(self._spotter, phones)

    def _news(self, phrase: str, chance: float, now: float) -> Heard | None:
        suspect = self._suspects[phrase]
        if chance <= max(suspect.reported, _LEAST_CHANCE):
            return None
        suspect.reported = chance
        return Heard(phrase, max(0, suspect.start), min(now, suspect.end), chance)

    def _next_hop(self, unripe: list[Spot], now: float) -> float:
        """Looks are the main cost, so they are spent where a phrase is about to be judged."""
        hops = [HOP if self.sounds(now - 0.4, now) else HUSHED_HOP]
        hops += [_unripe_for(spot) + FRAME for spot in unripe if spot.merit >= _PROMISING]
        hops += [KEEN_HOP for one in self._suspects.values() if one.watched and now < one.end + 0.35]
        return max(3 * FRAME, min(hops))

    def _suspect(self, spot: Spot, origin: float) -> _Suspect:
        self._suspects[spot.phrase] = self._placed(spot, origin)
        return self._suspects[spot.phrase]

    def _placed(self, spot: Spot, origin: float) -> _Suspect:
        """The suspect that this spot is another sight of, with its new times, or else a new one."""
        start, end = origin + spot.first * FRAME - _LEAD, origin + spot.last * FRAME + _TAIL
        known = self._suspects.get(spot.phrase)
        if known is None or start > (known.start + known.end) / 2:
            return _Suspect(start, end)
        return replace(known, start=start, end=end)

    def _note_sounds(self, phones: Matrix, origin: float) -> None:
        """The later half of this window replaces what earlier looks made of that time."""
        best, middle = phones.argmax(1), origin + WINDOW / 2
        peaks = origin + FRAME * np.flatnonzero((best > GAP) & (best != np.roll(best, 1)))
        kept = self.peaks[(self.peaks < middle) & (self.peaks > origin - 30)]
        self.peaks = np.concatenate([kept, peaks[peaks >= middle]])


def _unripe_for(spot: Spot) -> float:
    """A word is not judged until a little has followed it: "car" may be "carpet"."""
    return _WAIT - (WINDOW - spot.last * FRAME)


def recent_spots(spotter: Spotter, phones: Matrix, least: float = _LEAST_MERIT) -> tuple[list[Spot], list[Spot]]:
    """The phrases worth a close look now, and those that may be soon."""
    spots = spotter.spots(phones, round((WINDOW - RECENT) / FRAME), least)
    return [spot for spot in spots if _unripe_for(spot) <= 0], [spot for spot in spots if _unripe_for(spot) > 0]


def _rest(chance: float, since_its_end: float, *, ended: bool) -> float:
    """The close look is the costly one, so it is repeated only while it may change a call."""
    if chance > _CERTAIN or chance < _LEAST_CHANCE * (5 if ended and since_its_end >= 0.25 else 0.2):
        return WINDOW
    if ended and since_its_end > 0.45:
        return WINDOW
    return 0.0 if chance > 0.1 and since_its_end < 0.25 else 0.15
