"""Fetching a model's files. This is the only code in the referee that calls out to a network."""

import http.client
import os
import shutil
import ssl
import sys
import urllib.error
import urllib.request
from http import HTTPStatus
from pathlib import Path

import truststore
from tqdm import tqdm

from referee.errors import RefereeError
from referee.models.checks import sha256
from referee.models.manifest import Model

_PATIENCE = 30  # seconds without a byte
_TRIES = 3


def fetch(model: Model, into: Path) -> None:
    """Bring the manifest's files into a folder, keeping what an earlier try left there, and check them."""
    print(f"Downloading {model.name} ({model.megabytes} MB). This happens once.", file=sys.stderr)
    into.mkdir(parents=True, exist_ok=True)
    for name, digest in model.sha256.items():
        path = into / name
        if path.is_file() and sha256(path) == digest:
            continue
        path.unlink(missing_ok=True)
        (_from_hub if model.engine == "whisper" else _from_site)(model, path)
        if sha256(path) != digest:
            path.unlink()
            copy = "" if model.optional else ", or --model with a copy"
            raise RefereeError(
                f"The download of {name} has the wrong checksum, so it was thrown away. Try again. If it happens "
                f"twice, a proxy or a Wi-Fi sign-in page may be in the way: use another network{copy}."
            )


def _unreachable(model: Model, source: str, reason: object) -> RefereeError:
    remedy = (
        "Check the connection and try again. The referee works without it."
        if model.optional
        else "The first run needs the internet: check the connection and try again, or give --model a copy from "
        "another computer."
    )
    return RefereeError(f"Cannot download {model.name} from {source}: {str(reason).strip().rstrip('.')}. {remedy}")


def _from_hub(model: Model, path: Path) -> None:
    import huggingface_hub

    huggingface_hub.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    scraps = path.parent / ".cache"
    shutil.rmtree(scraps, ignore_errors=True)  # a closed referee's: the client starts again, and they would be counted
    try:
        # No token: the model is public, and a stale one would be refused. Asking first tells at once that there is no
        # network, where the download would try again in silence for half a minute.
        address = huggingface_hub.hf_hub_url(model.source, path.name, revision=model.revision)
        huggingface_hub.get_hf_file_metadata(address, token=False)
        huggingface_hub.hf_hub_download(
            model.source, path.name, revision=model.revision, local_dir=path.parent, token=False
        )
    except Exception as error:  # what it raises depends on which HTTP library its version uses
        cause: BaseException = error.__cause__ or error
        raise _unreachable(model, "Hugging Face", (str(cause) or type(cause).__name__).splitlines()[0]) from error
    finally:
        shutil.rmtree(scraps, ignore_errors=True)


def _from_site(model: Model, path: Path) -> None:
    address = f"{(os.environ.get('REFEREE_VOSK_MIRROR') or model.source).rstrip('/')}/{path.name}"
    part = path.with_name(path.name + ".part")
    for _ in range(_TRIES):
        try:
            whole = _continue(address, part)
        except (urllib.error.URLError, ValueError) as error:
            raise _unreachable(model, address, getattr(error, "reason", error)) from error
        except (http.client.HTTPException, ConnectionError, TimeoutError, ssl.SSLError):
            whole = False
        if whole:
            part.replace(path)
            return
    raise RefereeError(
        f"The download of {address} was cut off. Check the connection and try again: it goes on from where it stopped."
    )


def _continue(address: str, part: Path) -> bool:
    """Add what is missing to a part-fetched file, and say whether it is now whole."""
    have = part.stat().st_size if part.exists() else 0
    request = urllib.request.Request(address, headers={"Range": f"bytes={have}-"} if have else {})
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Python on a Mac may have none of its own
    try:
        reply = urllib.request.urlopen(request, timeout=_PATIENCE, context=certificates)
    except urllib.error.HTTPError as error:
        error.close()
        if have and error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return True  # nothing lies beyond what we have; the checksum will judge it
        raise
    if reply.status != HTTPStatus.PARTIAL_CONTENT:
        have = 0
    length = reply.headers.get("Content-Length")
    total = have + int(length) if length else None
    with (
        reply,
        part.open("ab" if have else "wb") as file,
        tqdm(desc=part.stem, initial=have, total=total, unit="B", unit_scale=True) as bar,
    ):
        while chunk := reply.read1(1 << 16):
            bar.update(file.write(chunk))
        return total in (None, file.tell())
