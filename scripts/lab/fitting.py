"""What the fitting scripts share: their arguments."""

import argparse
from pathlib import Path


def options(about: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("speech", type=Path, help="the folder of recorded speech")
    parser.add_argument("work", type=Path, help="a scratch folder, the same for each script")
    return parser
