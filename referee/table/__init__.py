"""The browser table: a laptop's page, a scoreboard and phones, all showing one `Session`."""

from referee.table.serving import serve
from referee.table.table import Opening

__all__ = ["Opening", "serve"]
