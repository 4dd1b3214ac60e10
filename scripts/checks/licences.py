"""Fail if any package beside this Python is under a GPL, or does not say. Run it where only the wheel is installed."""

import re
import sys
from importlib.metadata import Distribution, distributions

GPL = re.compile(r"\b[AL]?GPL|General Public License")
UNDECLARED = {"tokenizers": "Apache-2.0"}  # its wheel names none; this is its repository's


def licence(package: Distribution) -> str:
    """What it declares. Of a whole licence text only the title counts, since others' texts mention the GPL."""
    about = package.metadata
    classified = [line for line in about.get_all("Classifier", []) if line.startswith("License ::")]
    declared = about.get("License-Expression") or "; ".join([*classified, about.get("License", "")[:200]]).strip("; ")
    files = [file for file in package.files or [] if re.match("LICEN[CS]E|COPYING", file.name)]
    return declared or "; ".join(file.read_text(encoding="utf-8")[:200] for file in files)


def main() -> None:
    licences = {package.name: licence(package) or UNDECLARED.get(package.name) for package in distributions()}
    faults = [f"{name}: {text or 'no licence'}" for name, text in licences.items() if not text or GPL.search(text)]
    if faults:
        sys.exit("\n".join(faults))
    print(f"None of {len(licences)} packages is under a GPL.")


if __name__ == "__main__":
    main()
