# /// script
# dependencies = ["piper-tts", "pocketsphinx", "referee", "scipy", "soxr", "torch"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Make tests/vosk_model/: a small real Vosk model, and the lines of synthetic speech that the tests play to it.

It is fitted on the very recordings that the tests play. It drives the library, and says nothing about accuracy.
"""

import argparse
import pickle
import tempfile
from pathlib import Path

from vosk_model import network, speech
from vosk_model.kaldi import Kaldi

MODEL = Path(__file__).parents[1] / "tests" / "vosk_model"
STEPS, REHEARSAL_STEPS = 3000, 250


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that fit_corpus.py filled")
    parser.add_argument("kaldi", type=Path, help="made by: micromamba create -p KALDI -c conda-forge 'kaldi=*=cpu*'")
    args = parser.parse_args()
    aligned, fitted = args.work / "vosk-speech.pickle", args.work / "vosk-network.pickle"  # delete to make afresh
    if not aligned.exists():
        aligned.write_bytes(pickle.dumps(list(speech.training(args.work))))
        speech.write_lines(MODEL / "speech")
    with tempfile.TemporaryDirectory() as scratch:
        kaldi = Kaldi(args.kaldi.absolute(), Path(scratch))
        clips = pickle.loads(aligned.read_bytes())
        if not fitted.exists():
            fitted.write_bytes(pickle.dumps(network.fit(clips, kaldi.mfcc, STEPS)))
        rehearsed = list(speech.tested_takes(MODEL / "speech")) * 6 + clips[::8]
        layers = network.rehearse(pickle.loads(fitted.read_bytes()), rehearsed, kaldi.mfcc, REHEARSAL_STEPS)
        kaldi.write_network(layers, MODEL)
        kaldi.write_graph(speech.lexicon(), MODEL / "graph")
        kaldi.write_static_graph(speech.lexicon(common=100), MODEL / "static")


if __name__ == "__main__":
    main()
