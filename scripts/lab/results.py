"""Measuring many turns. Each result is kept under a hash of all that it depends on, so a stopped run goes on."""

import hashlib
import json
import multiprocessing
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from importlib.metadata import version
from pathlib import Path

from threadpoolctl import threadpool_limits

import referee
from lab.turns import Record, Turn
from referee import folders

LAB, PACKAGE = Path(__file__).parent, Path(referee.__file__).parent
WORDS = [PACKAGE / "words", PACKAGE / "cards.py"]
REFEREE = [
    *WORDS,
    *(PACKAGE / part for part in ("audio", "calls", "ear", "listening", "speakers")),
    folders.bundled("models"),
]


def kept(name: str) -> Path:
    folder = folders.cache() / "measured" / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def fingerprint(paths: Iterable[Path], packages: Iterable[str] = ()) -> str:
    digest = hashlib.sha256(" ".join(map(version, packages)).encode())
    for path in paths:
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and file.suffix != ".pyc":
                digest.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:16]


def measure(name: str, job: Callable[[Turn], Record], key: str, turns: list[Turn], jobs: int) -> dict[Turn, Record]:
    """`key` stands for the job's code and weights, which each process must load once only."""
    paths = {turn: kept(name) / f"{key}-{fingerprint([turn.folder])}.json" for turn in turns}
    due = [turn for turn, path in paths.items() if not path.exists()]
    with ExitStack() as stack:
        each: Callable[..., Iterable[None]] = map
        if jobs > 1:
            pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
            stack.callback(pool.shutdown, cancel_futures=True)
            each = pool.map
        for done, _ in enumerate(each(partial(_keep, job), due, map(paths.get, due)), 1):
            print(f"{name}: {done} of {len(due)} turns", file=sys.stderr, flush=True)
    return {turn: json.loads(path.read_text(encoding="utf-8")) for turn, path in paths.items()}


def _keep(job: Callable[[Turn], Record], turn: Turn, path: Path) -> None:
    with threadpool_limits(1):
        path.with_suffix(".new").write_text(json.dumps(job(turn)), encoding="utf-8")
    path.with_suffix(".new").replace(path)
