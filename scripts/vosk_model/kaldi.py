"""Writing a network and a lexicon as a Vosk model, with Kaldi's and OpenFst's programs."""

import os
import shutil
import subprocess
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
from lab.corpus import RATE

from vosk_model.network import BANDS, PHONES, Layer

Lexicon = Mapping[str, Iterable[tuple[str, ...]]]
_PLACES = {"B": "begin", "E": "end", "I": "internal", "S": "singleton"}
_PLACED = ["SIL", *(f"{phone}_{place}" for phone in PHONES[1:] for place in _PLACES)]
_MFCC = (
    f"--use-energy=false --num-mel-bins={BANDS} --num-ceps={BANDS} --low-freq=20 --high-freq=7600"
    " --cepstral-lifter=0 --dither=0"
)
_DECODING = (
    "--min-active=200 --max-active=3000 --beam=12.0 --lattice-beam=4.0 --acoustic-scale=1.0"
    " --frame-subsampling-factor=3 --endpoint.silence-phones=1 --endpoint.rule2.min-trailing-silence=0.5"
    " --endpoint.rule3.min-trailing-silence=0.75 --endpoint.rule4.min-trailing-silence=1.0"
)
# One frame in the first state, and any more in its loop, as in Kaldi's chain models.
_TOPOLOGY = """<Topology> <TopologyEntry> <ForPhones> {} </ForPhones>
<State> 0 <ForwardPdfClass> 0 <SelfLoopPdfClass> 1 <Transition> 0 0.5 <Transition> 1 0.5 </State>
<State> 1 </State> </TopologyEntry> </Topology>"""
_WORD_LOOP = """
fstcompile --isymbols=phones.txt --osymbols=words.txt L.txt | fstdeterminizestar --use-log=true |
  fstcomposecontext --context-size=1 --central-position=0 --read-disambig-syms=marks.int ilabels | fstarcsort > CL.fst
make-h-transducer --disambig-syms-out=disambig_tid.int ilabels tree final.mdl | fstarcsort --sort_type=olabel > H.fst
fsttablecompose H.fst CL.fst | fstdeterminizestar --use-log=true |
  add-self-loops --disambig-syms=disambig_tid.int --self-loop-scale=1.0 --reorder=true final.mdl > HCL.fst
"""


@dataclass(frozen=True)
class Kaldi:
    prefix: Path  # where Kaldi and OpenFst are installed
    scratch: Path

    def _run(self, script: str) -> None:
        settings = {
            "PATH": f"{self.prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "LD_LIBRARY_PATH": str(self.prefix / "lib" / "fst"),
        }
        subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script], cwd=self.scratch, env=os.environ | settings, check=True
        )

    def _write(self, name: str, lines: Iterable[object]) -> None:
        (self.scratch / name).write_text("".join(f"{line}\n" for line in lines))

    def _keep(self, folder: Path, *names: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            shutil.copyfile(self.scratch / name, folder / name)

    def mfcc(self, samples: np.ndarray) -> np.ndarray:
        soundfile.write(self.scratch / "tape.wav", samples, RATE, subtype="PCM_16")
        self._run(f"echo tape tape.wav | compute-mfcc-feats {_MFCC} scp:- ark:tape.ark; rm tape.wav")
        header = len("tape \0BFM ") + 10
        return np.fromfile(self.scratch / "tape.ark", np.float32, offset=header).reshape(-1, BANDS)

    def write_network(self, layers: list[Layer], model: Path) -> None:
        numbers = {phone: number for number, phone in enumerate(_PLACED, 1)}
        sets = [[str(number) for name, number in numbers.items() if name.split("_")[0] == phone] for phone in PHONES]
        self._write("sets.int", map(" ".join, sets))
        self._write("topo", [_TOPOLOGY.format(" ".join(map(str, numbers.values())))])
        config, before = [f"input-node name=input dim={BANDS}"], "input"
        for place, layer in enumerate(layers):
            name = f"layer{place}"
            if layer.matrix is not None:
                self._write(name, ["[", *(" ".join(f"{value:.6g}" for value in row) for row in layer.matrix), "]"])
            contents = f"dim={layer.size}" if layer.matrix is None else f"matrix={name}"
            spliced = ", ".join(f"Offset({before}, {offset})" if offset else before for offset in layer.offsets)
            config.append(f"component name={name} type={layer.kind} {contents}")
            config.append(f"component-node name={name} component={name} input=Append({spliced})")
            before = name
        self._write("nnet.config", [*config, f"output-node name=output input={before}"])
        self._run(
            f"gmm-init-mono --shared-phones=sets.int topo {BANDS} mono.mdl tree; nnet3-init nnet.config final.raw;"
            " nnet3-am-init mono.mdl final.raw final.mdl"
        )
        self._write("mfcc.conf", _MFCC.split())
        self._write("model.conf", _DECODING.split())
        ends = [_PLACES.get(phone.partition("_")[2], "nonword") for phone in _PLACED]
        self._write("word_boundary.int", (f"{number} {end}" for number, end in enumerate(ends, 1)))
        self._keep(model / "am", "final.mdl")
        self._keep(model / "conf", "mfcc.conf", "model.conf")
        self._keep(model / "graph" / "phones", "word_boundary.int")

    def _word_loop(self, lexicon: Lexicon, cost: float) -> list[str]:
        """Write HCL.fst, which takes any words one after another, and return the words in its order."""
        words = ["<eps>", "[unk]", *lexicon]
        ways = [("[unk]", ("SPN",)), *((word, sound) for word in lexicon for sound in lexicon[word])]
        shared, used = Counter(sound for _, sound in ways), Counter[tuple[str, ...]]()
        arcs, states = ["0 1 <eps> <eps> 0.7", "0 1 SIL <eps> 0.7", "1"], 1
        for word, sound in ways:
            used[sound] += 1
            places = "S" if len(sound) == 1 else "B" + "I" * (len(sound) - 2) + "E"
            labels = [f"{phone}_{place}" for phone, place in zip(sound, places, strict=True)]
            labels += [f"#{used[sound]}"] * (shared[sound] > 1)
            path = [1, *range(states + 1, states + len(labels)), 0]
            states += len(labels) - 1
            for step, label in enumerate(labels):
                arcs.append(f"{path[step]} {path[step + 1]} {label} {'<eps>' if step else f'{word} {cost}'}")
        marks = [f"#{number}" for number in range(1, max(shared.values()) + 1)]
        self._write("L.txt", arcs)
        self._write("phones.txt", (f"{name} {number}" for number, name in enumerate(["<eps>", *_PLACED, *marks])))
        self._write("marks.int", range(len(_PLACED) + 1, len(_PLACED) + len(marks) + 1))
        self._write("words.txt", (f"{word} {number}" for number, word in enumerate(words)))
        self._run(_WORD_LOOP)
        return words

    def write_graph(self, lexicon: Lexicon, folder: Path) -> None:
        """A graph that takes a grammar. Looking ahead renumbers the words, and Gr.fst carries the new numbers."""
        words = self._word_loop(lexicon, cost=0)
        self._run(
            "fstarcsort --sort_type=olabel HCL.fst |"
            " fstconvert --fst_type=olabel_lookahead --save_relabel_opairs=relabel > HCLr.fst"
        )
        new = dict(map(str.split, (self.scratch / "relabel").read_text().splitlines())) | {"0": "0"}
        self._write("words.txt", (f"{word} {new[str(number)]}" for number, word in enumerate(words)))
        self._write("G.txt", [*(f"0 0 {word} {word} {np.log(len(words)):.1f}" for word in words[1:]), "0"])
        self._run(
            "fstcompile --isymbols=words.txt --osymbols=words.txt --keep_osymbols G.txt | fstarcsort |"
            " fstconvert --fst_type=const > Gr.fst"
        )
        self._keep(folder, "HCLr.fst", "Gr.fst", "disambig_tid.int")

    def write_static_graph(self, lexicon: Lexicon, folder: Path) -> None:
        """A graph that takes no grammar, as the large models have."""
        self._word_loop(lexicon, cost=8)
        self._run("fstrmsymbols disambig_tid.int HCL.fst | fstconvert --fst_type=const > HCLG.fst")
        self._keep(folder, "HCLG.fst", "words.txt")
