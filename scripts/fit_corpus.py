# /// script
# dependencies = ["huggingface-hub", "piper-tts", "pocketsphinx", "referee", "soxr", "wordfreq"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Gather the speech that the weights are fitted on: the `fit` part, `extra` (aligned here) and synthetic words."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
from lab import corpus, fitting, synthetic
from lab.corpus import RATE, Clip
from lab.retiming import retimed
from pocketsphinx import Decoder
from wordfreq import top_n_list

from referee import models
from referee.ear.network import Network
from referee.ear.sizes import BASE


def aligned_extra(speech: Path) -> Iterator[Clip]:
    decoder, ear = Decoder(lm=None, loglevel="FATAL", bestpath=False), Network(models.locate(BASE.model))
    timed = {row["speaker"] for row in corpus.table(speech / "manifest.tsv")}
    for row in corpus.table(speech / "extra.tsv"):
        if not all(map(decoder.lookup_word, row["text"].split())):
            continue
        samples = soundfile.read(speech / row["path"], dtype="int16")[0]
        decoder.set_align_text(row["text"])
        decoder.start_utt()
        decoder.process_raw(samples.tobytes(), full_utt=True)
        decoder.end_utt()
        spans = [span for span in decoder.seg() or () if span.word[0] not in "<[("]
        words = [(span.word.split("(")[0], span.start_frame / 100, (span.end_frame + 1) / 100) for span in spans]
        if [word for word, _, _ in words] == row["text"].split():
            source = row["source"] if row["speaker"] in timed else f"{row['source']} extra"
            if clip := retimed(Clip(row["speaker"], source, corpus.levelled(samples), words), ear):
                yield clip


def synthetic_words(voices: tuple[str, ...], count: int, seed: int) -> Iterator[Clip]:
    """Words called out alone, as guesses are. The recordings have few of those, and a small vocabulary."""
    rng, known = np.random.default_rng(seed), Decoder(lm=None, loglevel="FATAL").lookup_word
    words = [word for word in top_n_list("en", 16000)[150:] if word.isalpha() and len(word) > 2 and known(word)]
    for word in rng.choice(words, count, replace=False):
        voice = str(rng.choice(voices))
        samples = synthetic.say(word + rng.choice(list(".!?")), voice, rng.uniform(0.85, 1.3))
        yield Clip(voice, "piper", corpus.levelled(samples), [(str(word), 0.0, len(samples) / RATE)])


def main() -> None:
    parser = fitting.options(__doc__)
    parser.add_argument("--only", choices=["recorded", "extra", "synthetic", "synthetic-held-out"], nargs="+")
    args = parser.parse_args()
    (args.work / "corpus").mkdir(parents=True, exist_ok=True)
    sources = {
        "recorded": corpus.recorded(args.speech, "fit"),
        "extra": aligned_extra(args.speech),
        "synthetic": synthetic_words(synthetic.FITTED_ON, 4500, 0),
        "synthetic-held-out": synthetic_words((corpus.HELD_OUT_VOICE,), 600, 1),
    }
    for name in args.only or sources:
        corpus.save(sources[name], args.work / "corpus" / name)


if __name__ == "__main__":
    main()
