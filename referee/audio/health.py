"""How a device is doing, in players' words, with the remedy for this operating system."""

import sys
from dataclasses import dataclass
from typing import Literal

from referee.audio.messages import Direction

State = Literal["starting", "ok", "stand-in", "no portaudio", "missing", "unplugged", "refused", "muted", "clipping"]


@dataclass(frozen=True)
class Health:
    state: State
    message: str = ""  # to show, if there is one
    broken: bool = False  # the device is of no use now: pause for a microphone, go on without a loudspeaker


_SETTINGS = {
    "darwin": "System Settings > Sound > {Direction}",
    "win32": "Settings > System > Sound > {Direction}",
    "linux": "Settings > Sound > {Direction} (or pavucontrol)",
}
_PERMISSION = {
    "darwin": "allow your terminal in System Settings > Privacy & Security > Microphone and start the terminal again",
    "win32": "let desktop apps use it in Settings > Privacy & security > Microphone",
    "linux": "check that the right one is chosen in {settings}",
}
_PORTAUDIO = {
    "darwin": "Install the referee again; the sounddevice package brings it.",
    "win32": "Install the referee again; the sounddevice package brings it.",
    "linux": "Run scripts/play, or: sudo apt install libportaudio2 (on Fedora and Arch the package is portaudio).",
}
_MESSAGES: dict[State, str] = {
    "stand-in": "The {device} that you chose is not there or is busy, so the usual one stands in.",
    "no portaudio": "There can be no {device} without the PortAudio library. {portaudio}",
    "missing": "No {device} can be opened. Plug one in, close any program that holds it, or choose one in {settings}.",
    "unplugged": "The {device} has stopped. Plug it in again, and the referee will find it.",
    "refused": "The microphone gives only silence. Say something; if this stays, unmute it, or {permission}.",
    "muted": "The microphone seems to be muted. Say something; if this stays, unmute it or turn it up in {settings}.",
    "clipping": "The sound is too loud for the microphone. Move the laptop back, or turn it down in {settings}.",
}


def _system() -> str:
    return sys.platform if sys.platform in _SETTINGS else "linux"


def sound_settings(direction: Direction) -> str:
    return _SETTINGS[_system()].format(Direction=direction.title())


def describe(state: State, direction: Direction, *, broken: bool) -> Health:
    message = _MESSAGES.get(state, "").format(
        device="microphone" if direction == "input" else "loudspeaker",
        settings=sound_settings(direction),
        permission=_PERMISSION[_system()].format(settings=sound_settings(direction)),
        portaudio=_PORTAUDIO[_system()],
    )
    if state == "missing" and direction == "input" and _system() == "win32":  # which refuses by failing to open
        message += f" Or {_PERMISSION['win32']}."
    return Health(state, message, broken)
