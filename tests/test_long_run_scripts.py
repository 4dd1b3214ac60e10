"""The scripts that play whole games borrow the tests' virtual room."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("command", ["scripts.rehearse taboo", "scripts.rehearse start", "scripts.soaking kills"])
def test_without_pulseaudio_a_script_says_what_to_install(command, tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", *command.split()],
        cwd=Path(__file__).parents[1],
        env={**os.environ, "PATH": str(tmp_path), "TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert done.stderr == "This run needs PulseAudio, which scripts/test installs on Debian.\n"
