"""State and an event go in; the next state comes out. No clock, device or file. A game is its list of events."""

from referee.rules.advance import advance, begin, replay
from referee.rules.house import House
from referee.rules.setup import Setup, Team
from referee.rules.state import Refused, State

__all__ = ["House", "Refused", "Setup", "State", "Team", "advance", "begin", "replay"]
