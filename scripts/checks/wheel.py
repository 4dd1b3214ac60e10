"""Fail unless the installed referee holds every file of the package, decks and models, and serves its page."""

import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import referee

CHECKOUT = Path(__file__).resolve().parents[2]


def fetch_the_table() -> int:
    """Start a game as a player would, and fetch the laptop's page and what it links to. Any error raises."""
    command = [sys.executable, "-P", "-m", "referee", "play", "--keys", "--no-browser"]
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as game:
        try:
            address = next(found[0] for line in game.stdout if (found := re.search(r"http://[^/]+", line)))
            links = re.findall(r'(?:href|src)="(/[^"]+)"', fetch(address, timeout=30).read().decode())
            return sum(bool(fetch(address + link, timeout=30).read()) for link in links)
        finally:
            game.kill()


def main() -> None:
    installed = Path(referee.__file__).resolve().parent
    if installed.is_relative_to(CHECKOUT):
        sys.exit(f"{installed} is the checkout, not an installed copy.")
    places = {"referee": installed, "decks": installed / "bundled/decks", "models": installed / "bundled/models"}
    tracked = subprocess.check_output(["git", "ls-files", "-z", *places], cwd=CHECKOUT, text=True).split("\0")[:-1]
    missing = [name for name in tracked if not places[Path(name).parts[0]].joinpath(*Path(name).parts[1:]).is_file()]
    if missing:
        sys.exit(f"Not installed: {', '.join(missing)}")
    if not (served := fetch_the_table()):
        sys.exit("The table's page links to nothing.")
    print(f"All {len(tracked)} files are installed, and the table serves its page and {served} more.")


if __name__ == "__main__":
    main()
