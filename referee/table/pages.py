"""The pages, and the files that they load."""

from pathlib import Path
from string import Template

from aiohttp import web
from aiohttp.typedefs import Handler

from referee.table.table import PageKind

STATIC = Path(__file__).parent / "static"
_PAGES: dict[PageKind, tuple[str, tuple[str, ...]]] = {  # the title, and the style sheets in order
    "laptop": ("Referee", ("base", "parts", "play", "between", "setup", "print")),
    "scoreboard": ("Referee scoreboard", ("base", "parts", "play", "between")),
    "phone": ("Referee on your phone", ("base", "parts", "between", "phone")),
}
# By hand, because Windows takes these from its registry, where .js may be plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


def routes(front: PageKind) -> list[web.RouteDef]:
    files = [file for file in STATIC.rglob("*.*") if file.suffix in _TYPES]
    static = [web.get(f"/static/{file.relative_to(STATIC).as_posix()}", _file(file)) for file in files]
    return [web.get("/", _page(front)), web.get("/tv", _page("scoreboard")), *static]


def _page(kind: PageKind) -> Handler:
    title, sheets = _PAGES[kind]
    styles = "".join(f'<link rel="stylesheet" href="/static/style/{sheet}.css">' for sheet in sheets)
    template = Template((STATIC / "page.html").read_text(encoding="utf-8"))
    text = template.substitute(page=kind, title=title, styles=styles)

    async def send(_: web.Request) -> web.Response:
        return web.Response(text=text, content_type="text/html")

    return send


def _file(file: Path) -> Handler:
    charset = None if file.suffix == ".woff2" else "utf-8"

    async def send(_: web.Request) -> web.Response:
        return web.Response(body=file.read_bytes(), content_type=_TYPES[file.suffix], charset=charset)

    return send
