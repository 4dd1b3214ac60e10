"""Installing, finding and removing models. A model's folder appears whole, by one rename, or not at all."""

import contextlib
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from referee.errors import RefereeError
from referee.models import archives, checks
from referee.models.manifest import Model, find


def locate(name: str, given: Path | None = None) -> Path:
    """A checked folder that holds the model, downloaded on first use. `given` is a user's folder or zip: only read."""
    model = find(name)
    with _explained(model):
        if given is not None:
            return _users_copy(model, Path(given).expanduser())
        if not model.installed.is_dir():
            return download(name)
        _require_sound(model, afresh=False)
        return model.installed


def prepared_folder(name: str) -> Path:
    """For what an engine builds from the model. It goes when the model is removed or mended."""
    model = find(name)
    with _explained(model):
        (model.home / "prepared").mkdir(parents=True, exist_ok=True)
    return model.home / "prepared"


def download(name: str) -> Path:
    """Install the model, or mend it if it is damaged. A sound one is left alone."""
    from referee.models.downloads import fetch

    model = find(name)
    arriving = model.home / "arriving"
    with _explained(model), _locked(model):
        if model.installed.is_dir() and not checks.damaged(model, model.installed, afresh=True):
            return model.installed
        fetch(model, arriving)
        _clear(model.home / "prepared")
        if model.engine == "whisper":
            _clear(model.installed)
            arriving.rename(model.installed)
        else:
            try:
                _install_zip(model, arriving / next(iter(model.sha256)), model.installed)
            finally:
                _clear(arriving)
        _require_sound(model, afresh=True)
        return model.installed


def verify(name: str) -> None:
    """Read every byte of an installed model, and raise if any is wrong."""
    model = find(name)
    if not model.installed.is_dir():
        raise RefereeError(f"{name} is not downloaded. Run: referee models download {name}")
    with _explained(model):
        _require_sound(model, afresh=True)


def remove(name: str) -> bool:
    """Delete the model, any part of it and all that was made from it. False if there was nothing."""
    model = find(name)
    with _explained(model), _locked(model):
        was_there = model.home.exists()
        _clear(model.home)
    return was_there


def _require_sound(model: Model, *, afresh: bool) -> None:
    if wrong := checks.damaged(model, model.installed, afresh=afresh):
        raise RefereeError(
            f"{model.installed / wrong[0]} is missing or damaged. To mend it, run: referee models download {model.name}"
        )


def _users_copy(model: Model, given: Path) -> Path:
    if not given.exists():
        raise RefereeError(f"There is no {given}. Give --model a model's folder or zip, or leave it out to download.")
    if given.is_dir():
        return _model_in(model, given, shown=given)
    if given.name in model.sha256 and model.engine == "whisper":
        return _model_in(model, given.parent, shown=given.parent)
    folder = model.home / f"zip-{checks.remembered_sha256(model, given)[:12]}"
    with _locked(model):
        if not folder.is_dir() or checks.damaged(model, folder):
            _install_zip(model, given, folder)
    return folder


def _model_in(model: Model, folder: Path, shown: Path) -> Path:
    root = checks.model_root(model, folder)
    if lacking := checks.lacking(model, root):
        raise RefereeError(
            f"{shown} is not a {model.engine.title()} model: it has no {', '.join(lacking)}. "
            "Give --model the folder that holds them, and check that --engine fits the model."
        )
    if model.engine == "whisper" and (wrong := checks.damaged(model, root)):
        raise RefereeError(
            f"{wrong[0]} in {shown} is damaged, or is not that of {model.source} at revision {model.revision[:12]}, "
            "the only one that the referee is fitted to. Copy it again, or leave out --model to download it."
        )
    return root


def _install_zip(model: Model, archive: Path, folder: Path) -> None:
    unpacking = model.home / "unpacking"
    _clear(unpacking)
    unpacking.mkdir(parents=True)
    try:
        archives.unpack(archive, unpacking)
        root = _model_in(model, unpacking, shown=archive)
        checks.seal(root)
        _clear(folder)
        root.rename(folder)
    finally:
        _clear(unpacking)


def _clear(folder: Path) -> None:
    with contextlib.suppress(FileNotFoundError):
        shutil.rmtree(folder)


@contextlib.contextmanager
def _locked(model: Model) -> Iterator[None]:
    import filelock

    model.home.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(model.home.parent / f"{model.name}.lock")
    try:
        held = lock.acquire(blocking=False)
    except filelock.Timeout:
        print(f"Waiting for another referee, which is installing {model.name}.", file=sys.stderr)
        held = lock.acquire()
    with held:
        yield


@contextlib.contextmanager
def _explained(model: Model) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RefereeError(
            f"Cannot use {error.filename or model.home}: {error.strerror or error}. Close any other referee, and check "
            "that the disk has room and that the folder is yours. REFEREE_CACHE names another folder for models."
        ) from error
