"""A steal's one guess: the utterance just before or after "final answer", or after "Your answer?"."""

from collections.abc import Callable, Sequence

from referee.calls.guesses import overlap
from referee.calls.terms import Said, Span

LEAD_INS = ("is it", "is it a", "it's", "it's a", "it is a", "we think it's", "our answer is", "a", "the")
Talk = Callable[[float, float], float]  # seconds of the players' talk between two times

_BREAK = 0.6  # seconds of quiet that end an utterance
_NEAR = 1.6  # "just before", "just after"
_AS_NEAR = 0.25
_PATIENCE = 4.0  # when nothing came before "final answer", how long its guess may take to come
_LONGEST = 6.0
_EXTRA = 0.3  # talk beyond the answer and its lead-in that makes a list
_STEP = 0.1


def _utterance(talk: Talk, origin: float, reach: float, limit: float) -> Span | None:
    """The first utterance met in going from `origin` towards `limit`, if it starts within `reach`."""
    step = _STEP if limit > origin else -_STEP
    times = [origin + step * n for n in range(int(min(abs(limit - origin), reach + _LONGEST) / _STEP))]
    found: list[float] = []
    for time in times:
        if abs(time - (found[-1] if found else origin)) > (_BREAK if found else reach):
            break
        if talk(min(time, time + step), max(time, time + step)) > _STEP / 2:
            found += [time, time + step]
    return (min(found), max(found)) if found and max(found) - min(found) > 1.5 * _STEP else None


def with_words(talk: Talk, words: Sequence[Span]) -> Talk:
    """A word that the ear is sure of is talk, however softly it was said."""
    return lambda start, end: max([talk(start, end), *(overlap((start, end), word) for word in words)])


def guesses(talk: Talk, cue: Span, now: float, *, asked: bool) -> list[Span] | None:
    """The utterances that may be the guess, or None while it is too soon to tell."""
    before = None if asked else _utterance(talk, cue[0] - _STEP, _NEAR, cue[0] - _NEAR - _LONGEST)
    reach = _NEAR if before else _PATIENCE * (4 if asked else 1)
    after = _utterance(talk, cue[1] + 2 * _STEP, reach, max(now, cue[1] + 2.5 * _STEP))
    if now < (after[1] + _BREAK + _STEP if after else cue[1] + reach + 0.5):
        return None
    if before and after and after[0] - cue[1] < cue[0] - before[1] + _AS_NEAR:
        return [after]  # they changed their minds, and do not get both
    return [span for span in (after, before) if span]


def is_only(answer: Span, lead_ins: Sequence[Said], utterance: Span, talk: Talk) -> bool:
    """Whether an utterance is the answer, and not a list that holds it."""
    if not utterance[0] - 0.2 < (answer[0] + answer[1]) / 2 < utterance[1] + 0.2:
        return False
    start = min([answer[0], *(said.start for said in lead_ins if abs(said.end - answer[0]) < 0.35)])
    return talk(utterance[0], start - 0.05) + talk(answer[1] + 0.2, utterance[1]) < _EXTRA
