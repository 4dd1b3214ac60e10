"""Which phone sits in which player's seat. A phone is known by a token that only it holds."""

import ipaddress
import secrets
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from referee.rules import Refused

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ"  # easy to read out and to type on a television's remote
CODE_LENGTH = 12  # 54 bits


@dataclass(frozen=True)
class Phone:
    player: str
    address: str
    waiting: bool  # it sat down in mid-turn, so it only watches until the turn is over


class Seating:
    def __init__(self) -> None:
        self.code = ""  # empty while phones are off
        self._phones: dict[str, Phone] = {}

    def open(self) -> None:
        self.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))

    def close(self) -> None:
        self.code = ""
        self._phones.clear()

    def phone(self, token: str) -> Phone | None:
        return self._phones.get(token)

    def taken(self, player: str) -> bool:
        return any(phone.player == player for phone in self._phones.values())

    def sit(self, player: str, address: str, *, mid_turn: bool) -> str:
        """Returns the token with which the phone comes back to this seat."""
        if self.taken(player):
            raise Refused(f"Another phone has {player}'s seat. The laptop can free it.")
        token = secrets.token_urlsafe(24)
        self._phones[token] = Phone(player, address, waiting=mid_turn)
        return token

    def stand(self, token: str, *, mid_turn: bool) -> None:
        if mid_turn:
            raise Refused("Seats can be changed between turns.")
        self._phones.pop(token, None)

    def free(self, player: str) -> None:
        self._phones = {token: phone for token, phone in self._phones.items() if phone.player != player}

    def keep_only(self, players: Collection[str]) -> None:
        self._phones = {token: phone for token, phone in self._phones.items() if phone.player in players}

    def let_in(self, player: str | None = None) -> None:
        """End the wait of one player's phone, or of all."""
        for token, phone in self._phones.items():
            if player in (None, phone.player):
                self._phones[token] = replace(phone, waiting=False)

    def view(self, awake: Collection[str]) -> list[dict[str, Any]]:
        """For the laptop. `awake` are the tokens of the phones that are connected now."""
        return [
            {"player": phone.player, "awake": token in awake, "waiting": phone.waiting, "shares": self._shares(phone)}
            for token, phone in self._phones.items()
        ]

    def _shares(self, phone: Phone) -> list[str]:
        """Other seats held from the same address. Some routers do that to honest phones, so it is only shown."""
        if ipaddress.ip_address(phone.address).is_loopback:
            return []
        return [other.player for other in self._phones.values() if other.address == phone.address and other != phone]
