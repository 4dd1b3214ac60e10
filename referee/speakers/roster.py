"""Telling the players apart. No I/O.

Voice samples give a first belief about each player, and every moment of speech in a turn refines it. So the referee
learns players who gave no sample, and how each sounds from their seat.
"""

from collections.abc import Collection, Sequence

import numpy as np

from referee.speakers.network import Numbers, Print
from referee.speakers.talk import ECHO_SPREAD, LEVEL_SPREAD, Beliefs, Moment, Sharing, Talk, capped, worth

KEPT = 200  # moments: about two minutes of talk
# With no sample to anchor it, the giver's curve would narrow on the turn's talk, and draw in every like voice.
TURN_WORTH, UNSAMPLED_TURN_WORTH = 5.0, 2.5
SAMPLE_WORTH = 4.0  # the most moments that all of a player's samples can count for
EFFORT = 0.7  # how far a player's talk in a turn usually is from their samples, where 1 is from calm to raised
FIRM = 2.0  # moments of samples: more than "I'm ready" gives
ECHO_VARIETY, LEVEL_VARIETY = 2.6, 3.8  # decibels, between seats
HOLDER_ECHO = -2.0  # against the room's usual: a first guess only, that whoever reads the card is the nearer
SAMPLE_ECHO = 0.5  # how much of a sample's echo, against the other samples', is a habit of that voice or seat
FROM_SAMPLES = 2.0  # the room's usual echo, above that of the samples
ONE_VOICE = 3.0  # log-odds for the simpler story, when the giver's voice and another may be the same
SHARED = 0.5  # of the samples' mean: what one microphone and room do to every voice
SHARED_IN_TALK = 0.45  # of the turn's mean, with no samples: less, because half of the talk is one player's
FAMILIAR = 2.0  # moments of a turn's talk
FAINT = 12.0  # decibels below the turn's usual talk
RIVALS = 2  # the most talkative unsampled guessers, whose voices may really be the giver's


class Roster:
    def __init__(self, variety: Numbers) -> None:
        seat = [(ECHO_VARIETY / ECHO_SPREAD) ** 2, (LEVEL_VARIETY / LEVEL_SPREAD) ** 2]
        self._variety = np.concatenate([variety, seat])
        self._samples: dict[str, tuple[float, Numbers]] = {}  # worth, and the mean voice followed by the mean echo
        self._raisings: dict[str, Numbers | float] = {}  # the mean of the samples'
        self._moments: list[Moment] = []
        self._holder: str | None = None
        self._guessers: Collection[str] = ()

    def knows(self, name: str) -> bool:
        return name in self._samples

    def is_familiar(self, name: str) -> bool:
        """Known by a sample, or by talk in a turn with no giver: trusting talk in Taboo brought false buzzes."""
        shares = (moment.shares.get(name, 0) for moment in self._moments)
        return self.knows(name) or (self._holder is None and sum(shares) >= FAMILIAR)

    def is_loud(self, one: Print, *, but: str) -> bool:
        """Nearly as loud as the turn's talk, leaving out what may be one speaker's. Nothing is, before there is any."""
        levels = [moment.print.level for moment in self._moments if but not in moment.odds]
        return bool(levels) and one.level > float(np.median(levels)) - FAINT

    def learn(self, name: str, prints: Sequence[Print]) -> None:
        for one in prints:
            point = np.append(one.voice, one.echo)
            total, mean = self._samples.get(name, (0.0, point))
            total = min(total, 60) + worth(one.seconds)
            share, raising = worth(one.seconds) / total, self._raisings.get(name, 0.0)
            self._samples[name] = total, mean + (point - mean) * share
            self._raisings[name] = raising + (one.raising - raising) * share

    def new_turn(self, holder: str | None, guessers: Collection[str]) -> None:
        """Players change seats between turns. What was surely a known player's voice is kept as a sample."""
        for name in {*self._samples, self._holder or ""} - {""}:
            self.learn(name, [moment.print for moment in self._moments if moment.shares.get(name, 0) > 0.98][-12:])
        self._moments, self._holder, self._guessers = [], holder, guessers

    def add(self, moment: Moment) -> None:
        self._moments = [*self._moments[1 - KEPT :], moment]
        beliefs = self._beliefs(self._moments)
        talk = Talk(self._moments, beliefs)
        sharing = self._second_thoughts(talk, beliefs, talk.share_out(talk.shares))
        for one, shares in zip(self._moments, sharing.alone.tolist(), strict=True):
            one.shares = dict(zip(beliefs.names, shares, strict=True))

    def who(self, word: Moment, lead: Moment | None = None, after: Moment | None = None) -> dict[str, float]:
        """The chance that each player said a word. `lead` and `after` are the talk around it that was not added."""
        before = [moment for moment in self._moments if _precedes(moment, word.start)] + ([lead] if lead else [])
        beliefs = self._beliefs(chain := [*before, word, *([after] if after else [])])
        talk = Talk(chain, beliefs)
        return dict(zip(beliefs.names, talk.share_out(talk.shares).words[len(before)].tolist(), strict=True))

    def last_before(self, time: float) -> Moment | None:
        return next((moment for moment in reversed(self._moments) if _precedes(moment, time)), None)

    def _second_thoughts(self, talk: Talk, beliefs: Beliefs, sharing: Sharing) -> Sharing:
        """A voice with no sample keeps the name that it first fell under, so try whether the giver's went astray."""
        giver = beliefs.holder
        unsampled = [at for at, name in enumerate(beliefs.names) if name in self._guessers and not self.knows(name)]
        spoken = sharing.alone.sum(0)
        rivals = sorted((column for column in unsampled if spoken[column] > 1), key=lambda column: -spoken[column])
        if giver is None or not rivals:
            return sharing
        stories = [(0.0, sharing.alone)]
        for rival in rivals[:RIVALS]:
            swapped, joined = sharing.alone.copy(), sharing.alone.copy()
            swapped[:, [giver, rival]] = swapped[:, [rival, giver]]
            joined[:, giver] += joined[:, rival]
            joined[:, rival] = 0
            stories += [(0.0, swapped), (ONE_VOICE, joined)]
        tried = [(favour, talk.share_out(shares)) for favour, shares in stories]
        return max(tried, key=lambda story: story[0] + story[1].merit)[1]

    def _beliefs(self, chain: list[Moment]) -> Beliefs:
        names = sorted({name for moment in chain for name in moment.odds})
        firmness, centres = np.tile(1 / self._variety, (len(names), 1)), np.zeros((len(names), len(self._variety)))
        # A curve that may slide draws in the voices along its line, unless they have firm curves of their own.
        firm = all(self.knows(name) and self._samples[name][0] >= FIRM for name in self._guessers)
        raisings, effort = np.zeros_like(centres), EFFORT * firm
        sampled = np.mean([mean for _, mean in self._samples.values()] or [centres[0, :-1]], 0)
        shared, sampled_echo = SHARED * sampled[:-1], float(sampled[-1])
        centres[:, :-2] = shared if self._samples else SHARED_IN_TALK * _mean_voice(chain)
        for row, name in enumerate(names):
            echo = HOLDER_ECHO if name == self._holder else -HOLDER_ECHO
            if self.knows(name):
                total, mean = self._samples[name]
                firmness[row, :-2] += (counted := capped(np.array(total), SAMPLE_WORTH))
                centres[row, :-2] += counted * (mean[:-1] - shared) / firmness[row, :-2]
                raisings[row, :-2] = effort * self._raisings[name]
                echo += SAMPLE_ECHO * (mean[-1] - sampled_echo)
            centres[row, -2] = echo / ECHO_SPREAD
        unsampled = np.array([not self.knows(name) for name in names])
        anchored = self._holder is None or self.knows(self._holder)
        return Beliefs(
            names,
            names.index(self._holder) if self._holder in names else None,
            firmness,
            centres,
            raisings,
            0.3 * np.cos(np.arange(len(names)) * 2.4) * unsampled,  # or those of whom nothing is known would stay alike
            TURN_WORTH if anchored else UNSAMPLED_TURN_WORTH,
            sampled_echo + FROM_SAMPLES if self._samples else None,
        )


def _mean_voice(chain: list[Moment]) -> Numbers:
    worths = np.array([worth(moment.print.seconds) for moment in chain])
    return np.asarray(worths @ np.array([moment.print.voice for moment in chain]) / (worths.sum() + 1))


def _precedes(moment: Moment, time: float) -> bool:
    return moment.start + 0.6 * (moment.end - moment.start) < time
