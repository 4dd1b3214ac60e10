"""Everything that there is to show, frozen, so that any thread can make any seat's view of it."""

from dataclasses import dataclass, field
from typing import Any

from referee import views
from referee.audio import Health
from referee.calls.terms import Call
from referee.rules import State
from referee.views import Seat, View


@dataclass(frozen=True)
class Equipment:
    """How the devices and the ear are doing."""

    ear: str = "off"  # off, loading, on or failed
    microphone: Health = field(default_factory=lambda: Health("missing"))
    loudspeaker: Health = field(default_factory=lambda: Health("missing"))
    trouble: str = ""  # why the ear failed

    @property
    def fault(self) -> str:
        """Why nothing can be heard, when something should be."""
        return self.trouble or (self.microphone.message if self.microphone.broken else "")

    @property
    def deaf(self) -> bool:
        """No audio is coming at all."""
        return bool(self.trouble) or self.microphone.state in ("missing", "no portaudio", "unplugged")


@dataclass(frozen=True)
class Scene:
    state: State | None = None
    origin: float = 0.0
    roll_call: dict[str, Any] | None = None
    equipment: Equipment = field(default_factory=Equipment)
    heard: Call | None = None
    caption: tuple[int, str] = (0, "")
    notices: tuple[str, ...] = ()

    def view(self, seat: Seat, now: float, level: float) -> View:
        """Notices and remedies name files and devices, so they are the laptop's alone."""
        laptop, equipment = seat.kind == "laptop", self.equipment
        game = views.view(self.state, seat, now - self.origin) if self.state and not self.roll_call else None
        return {
            "screen": "roll_call" if self.roll_call else "game" if game else "lobby",
            "game": game,
            "roll_call": self.roll_call,
            "caption": {"id": self.caption[0], "text": self.caption[1]},
            "heard": self._heard(seat),
            "ear": equipment.ear,
            "listening": equipment.ear == "on" and not equipment.fault,
            "level": round(level, 2),
            "microphone": equipment.microphone.state,
            "loudspeaker": equipment.loudspeaker.state,
            "notices": list(self.notices) if laptop else [],
        }

    def _heard(self, seat: Seat) -> View | None:
        """A doubt is close to the card, and in Relay even to know of one gives the card away."""
        call, state = self.heard, self.state
        if call is None or state is None:
            return None
        if call.kind != "command" and not (state.taboo and views.sees_card(state, seat)):
            return None
        return {"kind": call.kind, "text": call.heard or call.word, "speaker": call.speaker, "at": call.end}
