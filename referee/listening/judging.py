"""Refereeing a recording."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from referee.audio import RATE, Samples, files
from referee.calls.terms import SETTLE, Call, Situation
from referee.errors import RefereeError
from referee.listening.activity import STEP
from referee.listening.cues import Cues
from referee.listening.listener import Listener

_SPOKEN_RULINGS = {"pass": "pass", "correct": "correct", "foul": "buzz"}


@dataclass(frozen=True)
class Verdict:
    call: Call
    ruling: str | None  # correct, buzz or pass; None for a doubt or another command

    def as_json(self) -> dict[str, object]:
        call = self.call
        what: dict[str, str] = {"ruling": self.ruling} if self.ruling else {call.kind: call.nearly or call.word}
        times = {name: round(getattr(call, name), 3) for name in ("decided_at", "start", "end", "confidence")}
        words = {"word": call.word, "speaker": call.speaker, "heard": call.heard, "why": call.why}
        return {"card": call.deal if call.deal >= 0 else None, **what, **words, **times, "review": call.review}


def judge(listener: Listener, blocks: Iterable[Samples], cues: Cues) -> Iterator[Verdict]:
    """Each verdict as it is reached. A card is in play until its first ruling."""
    for name, path in cues.voices.items():
        if not listener.enrol(name, files.read(path)):
            raise RefereeError(
                f"{path} holds too little speech to learn a voice. Record {name} again, or leave it out."
            )
    situations, sounds, ruled = deque(cues.situations), deque(cues.own_sounds), set[int]()
    givers = {situation.deal: situation.giver for _, situation in situations}
    length = 0
    for frame in _frames(blocks):
        length += len(frame)
        while situations and situations[0][0] <= length / RATE:
            listener.expect(situations[0][1], situations.popleft()[0])
        while sounds and sounds[0][0] <= length / RATE:
            listener.own_sound(*sounds.popleft())
        yield from (verdict for call in listener.hear(frame) if (verdict := _verdict(call, ruled, givers)))
    # A word at the very end is owed the same moment of thought as any other.
    listener.expect(Situation())
    late = listener.hear(np.zeros(round(SETTLE * RATE), np.float32))
    yield from (verdict for call in late if (verdict := _verdict(call, ruled, givers)))


def _frames(blocks: Iterable[Samples]) -> Iterator[Samples]:
    for block in blocks:
        yield from np.split(block, range(STEP, len(block), STEP))


def _verdict(call: Call, ruled: set[int], givers: dict[int, str | None]) -> Verdict | None:
    ruling: str | None = call.kind if call.kind in ("correct", "buzz") else None
    if call.kind == "command" and call.deal >= 0 and (call.word != "foul" or givers[call.deal]):
        ruling = _SPOKEN_RULINGS.get(call.word)
    if call.deal in ruled and (ruling or call.kind == "doubt"):
        return None
    if ruling:
        ruled.add(call.deal)
    return Verdict(call, ruling)
