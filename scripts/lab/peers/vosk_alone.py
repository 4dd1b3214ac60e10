"""Our Vosk engine, without our voice prints and calls."""

import time
from pathlib import Path

from lab.peers.ruling import Found, cards_in_play
from lab.turns import Record, Turn
from referee.audio import RATE
from referee.listening import open_engine
from referee.listening.activity import STEP
from referee.words import spoken_forms


def hear(turn: Turn, model: Path) -> Record:
    engine, samples = open_engine("vosk", model), turn.samples()
    found, began = [], time.process_time()
    for deal, card, first, last in cards_in_play(turn, len(samples)):
        engine.listen_for(spoken_forms(card, clues=bool(turn.giver)))
        for start in range(first, last, STEP):
            end = min(start + STEP, last)
            found += [
                Found(deal, heard.text, heard.start, heard.end, end / RATE, heard.confidence)
                for heard in engine.hear(samples[start:end])
            ]
    return {"heard": found, "cpu": time.process_time() - began, "seconds": len(samples) / RATE}
