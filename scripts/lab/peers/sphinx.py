"""PocketSphinx's keyword search, with its own English model, for the forms that our ear listens for."""

import math
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np
from pocketsphinx import Decoder

from lab import results
from lab.peers.ruling import Found, cards_in_play
from lab.turns import Record, Turn
from referee.audio import RATE
from referee.words import pronounce, spoken_forms

THRESHOLD = 8  # this and _PER_PHONE ruled most cards right on 24 turns of held-out speakers of the fit part
THRESHOLDS = range(-4, 21, 2)
_PER_PHONE = 4.5  # powers of ten by which each phone lowers a threshold, since a long phrase scores lower
_FREE_PHONES = 3
_BLOCK, _FRAMES = RATE // 10, 100  # samples; frames in a second
_SCORE_SHIFT, _BEST_SCORE = 1024, 1500  # how PocketSphinx scales and offsets the score that it reports


def key() -> str:
    return results.fingerprint([Path(__file__), *results.WORDS], ["pocketsphinx"])


@cache
def _decoder() -> Decoder:
    return Decoder(lm=None, loglevel="FATAL")


def _allowance(phrase: str) -> float:
    return _PER_PHONE * (len(pronounce(phrase)[0]) - _FREE_PHONES)


def _listen_for(phrases: tuple[str, ...]) -> None:
    """At the lowest threshold, so that any other can be applied afterwards."""
    decoder = _decoder()
    for word in {word for phrase in phrases for word in phrase.split()}:
        if decoder.lookup_word(word) is None:
            decoder.add_word(word, " ".join(pronounce(word)[0]), update=False)
    with tempfile.TemporaryDirectory() as folder:
        listed = "".join(f"{phrase} /1e{THRESHOLDS[0] - _allowance(phrase):.0f}/\n" for phrase in phrases)
        (path := Path(folder) / "phrases").write_text(listed, encoding="utf-8")
        decoder.add_kws("card", str(path))
    decoder.activate_search("card")


def _search(deal: int, audio: np.ndarray, origin: float) -> list[Found]:
    decoder, found = _decoder(), {}
    decoder.start_utt()
    for first in range(0, len(audio), _BLOCK):
        decoder.process_raw(audio[first : first + _BLOCK].tobytes())
        for spot in decoder.seg() or ():
            phrase = spot.word.strip()
            score = _SCORE_SHIFT * (math.log10(spot.prob) + _BEST_SCORE * math.log10(1.0001)) + _allowance(phrase)
            start, end = origin + spot.start_frame / _FRAMES, origin + spot.end_frame / _FRAMES
            now = origin + (first + _BLOCK) / RATE
            found.setdefault((phrase, end), Found(deal, phrase, start, end, now, score))
    decoder.end_utt()
    return sorted(found.values(), key=lambda one: (one.decided_at, -one.score))


def hear(turn: Turn) -> Record:
    audio = (turn.samples() * 32767).astype(np.int16)
    _decoder.cache_clear()  # a used one has adapted to other rooms, so the result would follow the order of the turns
    _listen_for(("lighthouse",))
    _search(0, audio[: 10 * RATE], 0)  # lets it adapt to the room first
    found, began = [], time.process_time()
    for deal, card, first, last in cards_in_play(turn, len(audio)):
        _listen_for(spoken_forms(card, clues=bool(turn.giver)))
        found += _search(deal, audio[first:last], first / RATE)
    return {"heard": found, "cpu": time.process_time() - began, "seconds": len(audio) / RATE}
