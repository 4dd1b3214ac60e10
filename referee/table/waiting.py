"""How far a download has got, read from the disk so that the download need not know of the page."""

from collections.abc import Iterable
from contextlib import suppress

from referee import models

LOOK = 0.2  # seconds between looks at an ear that is on its way
Progress = dict[str, int]


def first_download() -> Progress | None:
    return download(model for model in models.catalogue().values() if not model.optional)


def download(among: Iterable[models.Model]) -> Progress | None:
    """Of the models that are part fetched, the one that was written to last."""
    arriving = []
    for model in among:
        with suppress(OSError):  # its files are renamed as it ends
            folder = model.home / "arriving"
            stats = [path.stat() for path in (folder, *folder.rglob("*"))]
            megabytes = min(model.megabytes, sum(stat.st_size for stat in stats) // 1_000_000)
            arriving.append((max(stat.st_mtime for stat in stats), megabytes, model.megabytes))
    if not arriving:
        return None
    _, done, total = max(arriving)
    return {"done": done, "total": total}
