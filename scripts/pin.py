"""Write the versions in uv.lock into pyproject.toml, where every `uv run` and `uv sync` obeys them.

uv.lock names the addresses that it was made from, so it stays out of git. These pins name none.
A script with its own dependencies does not obey them, so ONNX Runtime's, on which close calls turn, is copied into it.

    uv run scripts/pin.py             pin what is locked now, as after `uv add`
    uv run scripts/pin.py --upgrade   move to the newest versions; then run the tests
    uv run scripts/pin.py --check     fail if anything is installed that is not pinned
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
PINS = re.compile(r"^constraint-dependencies = \[\n(.*?)^\]$", re.MULTILINE | re.DOTALL)
RUNTIME = re.compile(r'"onnxruntime==[^"]+"')


def locked(*options: str) -> list[str]:
    export = ["uv", "export", "--quiet", "--no-hashes", "--no-header", "--no-annotate", "--no-emit-project", *options]
    lines = subprocess.run(export, cwd=PROJECT.parent, check=True, stdout=subprocess.PIPE, text=True).stdout
    # pyobjc itself pins its 160 frameworks.
    pins = [line for line in lines.splitlines() if re.match(r"[\w.-]+==", line) and not line.startswith("pyobjc-")]
    names = [pin.partition("==")[0] for pin in pins]
    # A marker is needed only to choose between two versions of one package.
    return [pin if names.count(name) > 1 else pin.partition(" ;")[0] for name, pin in zip(names, pins, strict=True)]


def with_pins(text: str, pins: list[str]) -> str:
    return PINS.sub("constraint-dependencies = [\n" + "".join(f'    "{pin}",\n' for pin in pins) + "]", text)


def with_runtime(script: str, project: str) -> str:
    return RUNTIME.sub(RUNTIME.findall(project)[0], script)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--upgrade", action="store_true")
    parser.add_argument("--check", action="store_true")
    args = parser.parse_args()
    text = PROJECT.read_text(encoding="utf-8")
    if args.check:
        unpinned = [pin for pin in locked() if '"' + pin.partition(" ;")[0] not in "".join(PINS.findall(text))]
        sys.exit(f"Not pinned: {', '.join(unpinned)}. Run: uv run scripts/pin.py" if unpinned else 0)
    try:
        if args.upgrade:
            PROJECT.write_text(with_pins(text, []), encoding="utf-8")
        text = with_pins(text, locked("--upgrade") if args.upgrade else locked())
    finally:
        PROJECT.write_text(text, encoding="utf-8")
    for script in Path(__file__).parent.glob("*.py"):
        if (old := script.read_text(encoding="utf-8")).startswith("# /// script"):
            script.write_text(with_runtime(old, text), encoding="utf-8")


if __name__ == "__main__":
    main()
