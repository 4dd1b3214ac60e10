"""Joins ear, rules, voice and store. Front ends use `Session`; `Host` is the same with no threads or devices."""

from referee.game.actions import Action
from referee.game.host import Host
from referee.game.session import Session

__all__ = ["Action", "Host", "Session"]
