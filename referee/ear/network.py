"""Running the prepared graphs."""

import shutil
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from referee.audio import Samples
from referee.audio.mel import log_mel
from referee.ear.preparing import prepared
from referee.ear.sizes import BASE, HEAD_WIDTH, PHONE_WIDTH, Size
from referee.errors import RefereeError

Matrix = NDArray[np.float32]


def _source(path: Path) -> str | bytes:
    """ONNX Runtime keeps a copy of any bytes that it is given, but cannot open a name that is not Unicode."""
    return str(path) if str(path).isprintable() else path.read_bytes()


@lru_cache(2)
def _embeddings(folder: Path) -> NDArray[np.float16]:
    """Mapped, since a game reads few of the rows, and only once, since the long look has the first ear's."""
    mapped: NDArray[np.float16] = np.load(folder / "embeddings.npy", mmap_mode="r")
    return mapped


@cache
def _one_arena() -> None:
    """With one each, every graph would hold on to the memory of its own largest pass."""
    kind = onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR
    place = onnxruntime.OrtMemoryInfo("Cpu", kind, 0, onnxruntime.OrtMemType.DEFAULT)
    onnxruntime.create_and_register_allocator(place, onnxruntime.OrtArenaCfg({}))


def _numbered(name: str, parts: list[Matrix]) -> dict[str, Matrix]:
    return {f"{name}{index}": part for index, part in enumerate(parts)}


class Network:
    def __init__(self, download: Path, size: Size = BASE) -> None:
        self._size, shapes = size, ((size.heads, HEAD_WIDTH, 0), (size.heads, 0, HEAD_WIDTH))
        self.no_past = [np.zeros(shape, np.float32) for shape in shapes] * size.layers
        self.kept_widths = [size.width] * 2 * size.layers + [PHONE_WIDTH, size.width]
        self._no_frames = [np.zeros((0, width), np.float32) for width in self.kept_widths]
        onnxruntime.disable_telemetry_events()
        self._open(download)

    def _open(self, download: Path) -> None:
        folder = prepared(download, size := self._size)
        try:
            self._load(download, folder)
        except Exception:  # ONNX Runtime's errors share no narrower class
            shutil.rmtree(folder, ignore_errors=True)
            try:
                self._load(download, prepared(download, size))
            except Exception as error:
                remedy = f"To do without it, {size.without}."
                raise RefereeError(f"The ear in {folder} will not load ({error}). {remedy}") from error

    def _load(self, download: Path, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        options.enable_mem_pattern = False  # it would keep a plan for every length of input
        _one_arena()
        options.add_session_config_entry("session.use_env_allocators", "1")
        self._graphs: dict[str, Any] = {
            name: onnxruntime.InferenceSession(_source(folder / f"{name}.onnx"), options, ["CPUExecutionProvider"])
            for name in self._size.graphs
        }
        self.embeddings = _embeddings(prepared(download, lender) if (lender := self._size.lender) else folder)
        self.places, self.prompt, self.tokens = (np.load(folder / f"{n}.npy") for n in ("places", "prompt", "tokens"))

    def encode(self, window: Samples) -> tuple[Matrix, Matrix]:
        """The log-probability of each phone in each frame, and what the decoder needs to know."""
        phones, kept = self.encode_after(window, None)
        return phones, kept[-1]

    def encode_after(self, window: Samples, past: list[Matrix] | None) -> tuple[Matrix, list[Matrix]]:
        """The phones, and all that a later `past` is cut from. Its rows stand in for the window's first frames."""
        return self.encode_mel(log_mel(window), past)

    def encode_mel(self, mel: Matrix, past: list[Matrix] | None) -> tuple[Matrix, list[Matrix]]:
        past = past or self._no_frames
        # The convolutions reach one frame back, and a frame is two columns.
        mel = mel[:, 2 * max(0, len(past[0]) - 1) :]
        phones, *kept = self._graphs["encoder"].run(None, {"mel": mel, **_numbered("past", past)})
        return phones, kept

    def encode_long(self, samples: Samples) -> Matrix:
        memory: Matrix = self._graphs["long_encoder"].run(None, {"mel": log_mel(samples)})[0]
        return memory

    def voice_frames(self, samples: Samples) -> Matrix:
        frames: Matrix = self._graphs["voice"].run(None, {"mel": log_mel(samples)})[0]
        return frames

    def remember(self, memory: Matrix) -> dict[str, Matrix]:
        return _numbered("heard", self._graphs["memory"].run(None, {"memory": memory}))

    def decode(
        self, embedded: Matrix, visible: NDArray[np.bool_], past: list[Matrix], heard: dict[str, Matrix]
    ) -> tuple[Matrix, Matrix, list[Matrix]]:
        """Each token's state, the scores of what may follow it, and the past with these tokens added."""
        inputs = {"tokens": embedded, "mask": np.where(visible, np.float32(0), np.float32(-1e9)), **heard}
        states, scores, *past = self._graphs["decoder"].run(None, inputs | _numbered("past", past))
        return states, scores, past
