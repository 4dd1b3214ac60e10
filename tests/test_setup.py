"""The set-up scripts on a bare machine: only the shell's tools, and stand-ins that note how they are called."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows uses plain uv run")

SOUND = {"espeak-ng": "", "ldconfig": "echo libportaudio.so.2"}
INSTALL_UV = 'mkdir -p "$TOOLS"; cp "$BIN/../uv" "$TOOLS/uv"'


@pytest.fixture
def machine(tmp_path):
    root, folder = tmp_path / "my games", tmp_path / "bin"
    (root / "scripts").mkdir(parents=True)
    folder.mkdir()
    for name in ("play", "test", "setup.sh"):
        shutil.copy(Path(__file__).parents[1] / "scripts" / name, root / "scripts")
    for tool in ("sh", "dirname", "grep", "env", "mkdir", "cp"):
        (folder / tool).symlink_to(shutil.which(tool))

    def program(path, body):
        path.write_text(f'#!/bin/sh\necho "$ {path.name} $*" >>"$LOG"\n{body}\n')
        path.chmod(0o755)

    def run(script, *arguments, programs):
        program(tmp_path / "uv", "")
        for name, body in {"uname": "echo Linux", "id": "echo 0", "ldconfig": "", **programs}.items():
            program(folder / name, body)
        log = tmp_path / "log"
        env = {"PATH": folder, "BIN": folder, "HOME": tmp_path, "TOOLS": root / ".tools/bin", "LOG": log}
        with log.open("a") as file:
            done = subprocess.run([root / "scripts" / script, *arguments], env=env, stdout=file, stderr=file)
        return done.returncode, log.read_text().replace(str(root), "ROOT")

    return run


def in_order(log, *parts):
    places = [log.index(part) for part in parts]
    return places == sorted(places)


def test_a_bare_debian_is_told_and_then_set_up(machine):
    programs = {
        "apt-get": "",
        "id": "echo 1000",
        "sudo": '"$@"',
        "python3": f'[ "$3" != install ] || {{ {INSTALL_UV}; }}',
    }
    status, log = machine("play", "--deck", "our cards.csv", programs=programs)
    assert status == 0
    assert in_order(
        log,
        "package manager: libportaudio2 espeak-ng",
        "$ apt-get install -y -qq --no-install-recommends libportaudio2 espeak-ng",
        "Installing uv",
        "$ uv run --project ROOT --no-dev referee play --deck our cards.csv",
    )


def test_a_mac_needs_only_uv(machine):
    status, log = machine("play", "doctor", programs={"uname": "echo Darwin", "curl": f"echo '{INSTALL_UV}'"})
    assert (status, log.splitlines()[-1]) == (0, "$ uv run --project ROOT --no-dev referee doctor")
    assert "package manager" not in log


def test_a_machine_that_is_set_up_installs_nothing(machine):
    status, log = machine("play", programs={**SOUND, "uv": "", "apt-get": ""})
    assert (status, log.splitlines()[-1]) == (0, "$ uv run --project ROOT --no-dev referee play")
    assert "nstall" not in log


def test_without_root_the_game_still_starts(machine):
    status, log = machine("play", programs={"uv": "", "dnf": "", "id": "echo 1000"})
    assert status == 0
    assert in_order(log, "As root, run: dnf install -y portaudio espeak-ng", "referee play")


def test_with_no_way_to_get_uv_it_says_so(machine):
    status, log = machine("play", programs={**SOUND, "curl": "exit 6"})
    assert status == 1
    assert "Could not install uv" in log


def test_the_tests_get_their_devices_and_browser_and_a_failure_is_passed_on(machine):
    programs = {**SOUND, "apt-get": "", "dpkg-query": "exit 1", "uv": '[ "$2" != pytest ] || exit 3'}
    status, log = machine("test", "-x", programs=programs)
    assert status == 3
    assert in_order(log, "recommends pulseaudio pulseaudio-utils libasound2-plugins chromium", "$ uv run pytest -x")
