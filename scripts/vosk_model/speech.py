"""The words that the test model knows, and speech with phone times to fit it on."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from string import ascii_lowercase

import numpy as np
import soundfile
from lab import corpus, synthetic
from lab.corpus import RATE, Word
from pocketsphinx import Decoder

from referee import Card
from referee.cli.demo import FOLDER as DEMO
from referee.words import pronounce, sound_alikes, spoken_forms, vocabulary

VOICES = ("norman", "kristin")
CARDS = (
    Card("pizza", ("cheese", "Italy", "slice", "oven", "round")),
    Card("elephant", ("trunk", "grey", "big", "Africa", "ears")),
    Card("rainbow", ("colours", "sky", "rain", "sun", "arch")),
)
COMMANDS = "i'm ready go pass skip final answer referee correct foul undo pause resume score time"
OTHERS = (
    "ice cream car carpet snow man eat dough tomato sauce topping delivery pasta burger sandwich bread animal huge nose"
    " long zoo tusks giraffe hippo lion storm stripes purple yellow cloud weather gold appears bake hot flat wet ball"
)
SENTENCES = 110  # for each voice
MINUTES = {"librispeech-test-clean": 18, "piper": 6}
_MARGIN = 0.1  # seconds of silence put around each clip
# What the tests play. The model is fitted on these very takes, so that a failing test points at the engine.
LINES = {
    "norman": (
        "you eat it hot with your friends",
        "it has cheese on the top",
        "this animal has a long nose",
        "you pass the ball to a friend",
        "the carpet is on the floor",
        "referee undo",
    ),
    "kristin": (
        "pass",
        "pizza",
        "elephant",
        "is it a rainbow",
        "i think it is ice cream",
        "the sun is hot",
        "a snowman",
    ),
}


@dataclass(frozen=True)
class Aligned:
    samples: np.ndarray
    words: list[Word]
    phones: list[Word]
    tested_voice: bool


def key_words() -> list[str]:
    return [*(word.lower() for card in CARDS for word in (card.answer, *card.taboo)), *COMMANDS.split()]


def lexicon(common: int = 900) -> dict[str, tuple[tuple[str, ...], ...]]:
    forms = [form for card in CARDS for form in spoken_forms(card, clues=True)]
    alikes = [alike for word in key_words() for alike in sound_alikes(word)[:5]]
    lines = [line for voice in VOICES for line in LINES[voice]] + [text for text, _, _ in _demo_lines()]
    text = " ".join([*key_words(), *forms, *alikes, *lines, OTHERS, *ascii_lowercase, *vocabulary(common)])
    left_out = {"snowman", "colour", "colours"}  # as a real model lacks some compounds, and most British spellings
    return {word: pronounce(word)[:2] for word in sorted({*text.split(), "color", "colors"} - left_out)}


@cache
def _aligner() -> Decoder:
    return Decoder(lm=None, loglevel="FATAL", bestpath=False)


def _align(samples: np.ndarray, text: str, *, tested_voice: bool) -> Iterator[Aligned]:
    """Nothing, if the text cannot be fitted to the speech."""
    decoder = _aligner()
    samples = np.pad(samples.astype(np.float32), round(_MARGIN * RATE))
    hiss = np.random.default_rng(0).normal(0, 3, len(samples))
    data = np.clip(samples * 1500 + hiss, -32767, 32767).astype(np.int16).tobytes()
    try:
        for prepare in (lambda: decoder.set_align_text(text.replace("colour", "color")), decoder.set_alignment):
            prepare()
            decoder.start_utt()
            decoder.process_raw(data, full_utt=True)
            decoder.end_utt()
    except RuntimeError:
        return
    found = decoder.get_alignment()
    words, phones = (
        [(span.name.split("(")[0], span.start / 100, (span.start + span.duration) / 100) for span in spans]
        for spans in (found.words(), found.phones())
    )
    words = [word for word in words if word[0][0].isalpha()]
    babbled = len(samples) / RATE > 0.7 + 0.15 * sum(name != "SIL" for name, _, _ in phones)  # as Piper sometimes does
    if len(words) == len(text.split()) and not babbled:
        last = len(samples) / RATE - _MARGIN
        yield Aligned(samples, _within(words, last), _within(phones, last), tested_voice)


def _within(spans: list[Word], last: float) -> list[Word]:
    """The aligner likes to count the margins into the first and last sounds."""
    return [(name, max(start, _MARGIN), round(min(end, last), 2)) for name, start, end in spans]


def _texts(rng: np.random.Generator) -> Iterator[str]:
    """Each key word alone, then strings of words that give them every kind of neighbour."""
    keys, common = key_words(), vocabulary(400)
    yield from [*keys, *keys, "i'm ready", "final answer", *OTHERS.split()[:6]]
    for _ in range(SENTENCES):
        pools = [keys, keys, OTHERS.split(), common, common, common[:60], common[:60], common[:25]]
        yield " ".join(str(rng.choice(pools[place])) for place in rng.permutation(len(pools)))


def training(work: Path) -> Iterator[Aligned]:
    rng = np.random.default_rng(0)
    for voice in VOICES:
        for text in _texts(rng):
            samples = synthetic.say(text + rng.choice(list(".!?")), voice, rng.uniform(0.9, 1.15))
            yield from _align(samples, text, tested_voice=True)
    clips = corpus.load(work)
    left = {source: minutes * 60.0 for source, minutes in MINUTES.items()}
    for clip in (clips[place] for place in rng.permutation(len(clips))):
        if left.get(clip.source, 0) > 0:
            left[clip.source] -= len(clip.samples) / RATE
            yield from _align(clip.samples, " ".join(word for word, _, _ in clip.words), tested_voice=False)


def write_lines(folder: Path) -> None:
    """An Ogg file for each line, and when each word of it is said."""
    folder.mkdir(parents=True, exist_ok=True)
    times = {}
    for voice, lines in LINES.items():
        for line in lines:
            takes = (_align(synthetic.say(line + ".", voice, 1.1), line, tested_voice=True) for _ in range(5))
            said = next(chain.from_iterable(takes))
            name = line.replace(" ", "-")
            soundfile.write(folder / f"{name}.ogg", said.samples * 0.06, RATE, subtype="OPUS")
            times[name] = said.words
    rows = ",\n".join(f" {json.dumps(name)}: {json.dumps(words)}" for name, words in times.items())
    (folder / "words.json").write_text(f"{{\n{rows}\n}}\n")


def tested_takes(folder: Path) -> Iterator[Aligned]:
    """All that the tests play: the lines in the folder, and the demo's turn."""
    takes = [(soundfile.read(path)[0], path.stem.replace("-", " ")) for path in sorted(folder.glob("*.ogg"))]
    turn = soundfile.read(DEMO / "turn.ogg")[0]
    takes += [(turn[round(start * RATE) : round(end * RATE)], text) for text, start, end in _demo_lines()]
    for samples, text in takes:
        yield from _align(samples / samples.std(), text, tested_voice=True)


def _demo_lines() -> list[Word]:
    lines = json.loads((DEMO / "story.json").read_text(encoding="utf-8"))["lines"]
    return [(re.sub("[,.!?]", "", line["text"].lower()), line["start"], line["end"]) for line in lines]
