"""Whisper base in faster-whisper's CTranslate2: int8, one thread, greedy, on a sliding window, skipping silence."""

import time
from functools import cache
from pathlib import Path

import ctranslate2
import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.vad import VadOptions, get_speech_timestamps

from lab import hearing, results
from lab.peers.ruling import Found, cards_in_play
from lab.turns import Record, Turn
from referee import models
from referee.audio import RATE, Samples
from referee.listening.listener import Listener

WINDOW, HOP = 3 * RATE, RATE // 2
PADDED = 8 * RATE  # the usual 30 s would need more than a whole core to keep up
_LONGEST = 20  # tokens
_SPEECH = VadOptions(threshold=0.35, min_speech_duration_ms=0, min_silence_duration_ms=100, speech_pad_ms=30)


def key() -> str:
    converted()
    return hearing.key() + results.fingerprint([Path(__file__)], ["ctranslate2", "faster-whisper"])


def converted() -> Path:
    model = models.find("whisper-base")
    folder = results.kept("ctranslate2") / model.revision
    if not folder.exists():
        converter = ctranslate2.converters.TransformersConverter(
            model.source, revision=model.revision, copy_files=["tokenizer.json"]
        )
        converter.convert(str(folder.with_suffix(".new")), quantization="int8", force=True)
        folder.with_suffix(".new").rename(folder)
    return folder


@cache
def _model() -> tuple[WhisperModel, Tokenizer]:
    model = WhisperModel(str(converted()), "cpu", compute_type="int8", cpu_threads=1)
    get_speech_timestamps(np.zeros(RATE, np.float32))  # loads the voice detector
    return model, Tokenizer(model.hf_tokenizer, multilingual=True, task="transcribe", language="en")


def _transcribe(window: Samples) -> str:
    model, tokenizer = _model()
    features = model.feature_extractor(np.pad(window, (0, PADDED - len(window))), padding=0)
    prompt = [*tokenizer.sot_sequence, tokenizer.no_timestamps]
    best = model.model.generate(model.encode(features), [prompt], beam_size=1, max_length=2 * _LONGEST)[0]
    return tokenizer.decode(best.sequences_ids[0])


def hear(turn: Turn) -> Record:
    _model()
    samples, found, began = turn.samples(), [], time.process_time()
    for deal, _, first, last in cards_in_play(turn, len(samples)):
        talking = False
        for end in range(first + HOP, last + 1, HOP):
            window = samples[(start := max(first, end - WINDOW)) : end]
            window = window * (0.5 / (np.abs(window).max() + 1e-9))
            quiet = len(window) - max((span["end"] for span in get_speech_timestamps(window, _SPEECH)), default=-HOP)
            was_talking, talking = talking, quiet <= 0
            if was_talking or quiet < HOP:
                words = _transcribe(window).split()
                whole = words[:-1] if talking else words  # the last may be cut off
                found.append(Found(deal, " ".join(whole), start / RATE, end / RATE, end / RATE))
    return {"heard": found, "cpu": time.process_time() - began, "seconds": len(samples) / RATE}


def hear_after_the_referee(turn: Turn) -> Record:
    """A machine's speed drifts, so the two are compared by times that were taken one after the other."""
    return {"referee": hearing.timed(Listener(hearing.fresh_engine()), turn)} | hear(turn)
