"""An evening's referee, with real devices and real time. It is all that a front end needs, from any thread.

Whatever changes a game is put on one queue, and done in order by one thread.
"""

import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from referee.audio import RATE, Health, Loudspeaker, Microphone
from referee.calls.terms import Strictness
from referee.cards import Card
from referee.decks import Deck
from referee.errors import RefereeError
from referee.game.actions import Action
from referee.game.ear_thread import EarThread
from referee.game.game import Game
from referee.game.hearing import Listener, Report
from referee.game.host import Host
from referee.game.pack import Pack
from referee.game.recorder import Recorder
from referee.game.scene import Equipment, Scene
from referee.rules import Refused, Setup, State
from referee.rules.setup import MOST_COOPERATING, split
from referee.store import settings
from referee.store.codec import decode
from referee.store.log import GameLog
from referee.views import LAPTOP, Seat, View
from referee.voice import Voice

STEP = 0.02  # seconds between looks at the clock


class Session:
    """With no `open_listener` the game is played by keys. The listener opens in the background."""

    def __init__(
        self,
        open_listener: Callable[[], Listener] | None = None,
        *,
        microphone: str | None = None,
        loudspeaker: str | None = None,
        record: Path | None = None,
        seed: int | None = None,
    ) -> None:
        recorder = Recorder(record) if record else None
        self._seed = seed
        self._queue: queue.SimpleQueue[tuple[Callable[[], None], Future[None] | None]] = queue.SimpleQueue()
        self._reports: deque[Report] = deque()
        self._errands, self._speech = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._loudspeaker = Loudspeaker(loudspeaker)
        self._voice = Voice(self._loudspeaker, lambda sound: self._post(lambda: self._host.played(sound)))
        self._host = Host(self._voice, errands=self._errands, speech=self._speech)
        self._scene = Scene()
        self._subscribers: dict[object, tuple[Seat, Callable[[View], None]]] = {}
        self._closed = False
        self._ear = EarThread(Microphone(microphone), open_listener, recorder, self._take) if open_listener else None
        self._writer = threading.Thread(target=self._run, name="referee game", daemon=True)
        self._writer.start()

    def start(
        self,
        setup: Setup,
        *,
        roll_call: bool = True,
        decks: Sequence[Deck] = (),
        remember: bool = True,
        wait: bool = True,
    ) -> None:
        """Begin a game. Decks that are already loaded stand in for the set-up's names.

        It waits for the listener to open; if told not to, play is by keys until then, with no roll call.
        """
        if wait:
            self.wait_for_ear()
        self._play(Game.new(setup, self._pack(setup, decks)), roll_call)
        if remember:
            settings.update(**vars(setup))

    def resume(self, path: Path, *, roll_call: bool = True, wait: bool = True) -> None:
        """Take up a saved game, paused. If its decks are gone, the built-in ones are dealt."""
        if wait:
            self.wait_for_ear()
        log, state = GameLog.reopen(path)
        played = [play.card for play in state.plays]
        try:
            pack = self._pack(state.setup, played=played)
        except RefereeError as error:
            pack = self._pack(replace(state.setup, decks=(), difficulties=()), played=played)
            pack.notes.append(f"{error} The built-in cards are dealt instead.")
        self._play(Game(state, log, pack), roll_call and state.stage != "over")

    def leave_game(self) -> None:
        """Back to the lobby. An unfinished game can be resumed."""
        self._do(self._host.leave_game)

    def roll_call(self, players: Sequence[str]) -> None:
        """Take these players' voices, as for someone who has just joined."""
        self._do(lambda: self._host.call_the_roll(players))

    def send(self, action: Action | Mapping[str, object], seat: Seat = LAPTOP) -> str | None:
        """Do it, and return once it is saved and in the views. If it is refused, returns why. JSON is checked here."""
        try:
            checked = action if isinstance(action, Action) else decode(Action, action)
            if checked.do == "rematch" and seat.kind == "laptop":
                self._rematch()
            else:
                self._do(lambda: self._host.act(checked, seat))
        except RefereeError as error:
            return str(error)
        return None

    def view(self, seat: Seat = LAPTOP) -> View:
        """Cheap enough to ask many times a second, for the clock and the meter."""
        return self._scene.view(seat, time.monotonic(), self._ear.microphone.level if self._ear else 0.0)

    def subscribe(self, seat: Seat, callback: Callable[[View], None]) -> Callable[[], object]:
        """The callback gets the view now, and at each change but those of clock and meter. Returns how to stop.

        It runs on the game's thread, so it must only hand the view on.
        """
        key = object()

        def add() -> None:
            self._subscribers[key] = (seat, callback)
            callback(self.view(seat))

        self._post(add)
        return lambda: self._post(lambda: self._forget(key))

    @property
    def state(self) -> State | None:
        """The whole game, secrets included, as for the score sheet."""
        return self._scene.state

    def replay(self, moment: Mapping[str, object]) -> bool:
        """Play the moment on the referee's own loudspeaker. False once it has gone."""
        samples = self._host.clip(moment)
        if samples is not None:
            self._do(lambda: self._host.ignore(len(samples) / RATE))
            self._voice.tone(samples)
        return samples is not None

    def unsaved(self) -> str:
        """Why the game's log is behind, if it is."""
        game = self._host.game
        return game.log.trouble if game else ""

    def choose_microphone(self, name: str | None) -> None:
        """One of `referee.audio.device_names("input")`, or None for the system's. It is remembered."""
        if self._ear:
            self._ear.microphone.choose(name)
        settings.update(microphone=name)

    def choose_loudspeaker(self, name: str | None) -> None:
        self._loudspeaker.choose(name)
        settings.update(loudspeaker=name)

    def try_loudspeaker(self) -> None:
        self._do(self._host.sound_check)

    def set_strictness(self, strictness: Strictness) -> None:
        if self._ear:
            self._ear.strictness = strictness

    def wait_for_microphone(self) -> Health:
        return self._ear.microphone.wait() if self._ear else Health("missing", broken=True)

    def wait_for_ear(self) -> str:
        """Until the listener has opened, which the first time means a download. Returns why it could not, or ""."""
        return self._ear.wait() if self._ear else ""

    def finish_speaking(self, timeout: float = 15.0) -> None:
        deadline = time.monotonic() + timeout
        while self._host.speaking and time.monotonic() < deadline:
            time.sleep(STEP)

    def close(self) -> None:
        if self._closed:
            return
        self.leave_game()
        self._closed = True
        self._writer.join()
        if self._ear:
            self._ear.close()
        self._voice.close()
        self._loudspeaker.close()
        self._errands.shutdown()
        self._speech.shutdown(wait=False, cancel_futures=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _pack(self, setup: Setup, loaded: Sequence[Deck] = (), played: Sequence[Card] = ()) -> Pack:
        return Pack(setup, self._errands, loaded=loaded, seed=self._seed, played=played, unheard=self._unheard)

    def _unheard(self, card: Card) -> list[str]:
        hearing = self._ear and self._ear.hearing
        return hearing.can_hear(card) if hearing else []

    def _play(self, game: Game, roll_call: bool) -> None:
        self._do(lambda: self._host.play(game, roll_call=roll_call))

    def _rematch(self) -> None:
        """The same players and cards. The team that went second starts."""
        game = self._host.game
        if game is None or game.state.stage != "over":
            raise Refused("Finish this game first.")
        teams = game.state.teams[::-1]
        if not game.state.taboo and (len(teams) == 1) != (len(game.state.players) <= MOST_COOPERATING):
            teams = split("relay", game.state.players)  # so many have come or gone that it is the other Relay
        setup = replace(game.state.setup, teams=teams)
        self._play(Game.new(setup, self._pack(setup, game.pack.decks)), roll_call=False)

    def _take(self, report: Report) -> None:
        """Fifty come a second. As a job each, they would pile up on a busy machine and hold the calls back."""
        self._reports.append(report)
        if report.calls:
            self._post(self._take_reports)

    def _take_reports(self) -> None:
        while self._reports:
            self._host.take(self._reports.popleft())

    def _forget(self, key: object) -> None:
        self._subscribers.pop(key, None)

    def _post(self, job: Callable[[], None]) -> None:
        self._queue.put((job, None))

    def _do(self, job: Callable[[], None]) -> None:
        done: Future[None] = Future()
        self._queue.put((job, done))
        while self._writer.is_alive() or done.done():
            with suppress(TimeoutError):
                return done.result(timeout=0.5)
        raise Refused("The referee has closed.")

    def _run(self) -> None:
        while not self._closed:
            job, done = None, None
            with suppress(queue.Empty):
                job, done = self._queue.get(timeout=STEP)
            self._attempt(self._step)
            self._attempt(self._take_reports)
            error = self._attempt(job, report=done is None) if job else None
            self._attempt(self._publish)
            if done and error:
                done.set_exception(error)
            elif done:
                done.set_result(None)

    def _attempt(self, job: Callable[[], None], *, report: bool = True) -> Exception | None:
        """A fault in one job must not stop the clock or the keys."""
        try:
            job()
        except Exception as error:
            if report:
                self._host.mishap = (
                    str(error) if isinstance(error, RefereeError) else f"Something went wrong: {error!r}"
                )
            return error
        return None

    def _step(self) -> None:
        self._host.step(time.monotonic(), time.time())
        equipment = Equipment(loudspeaker=self._voice.health)
        if ear := self._ear:
            self._host.hearing = ear.hearing
            equipment = Equipment(ear.status, ear.microphone.health, self._voice.health, ear.trouble)
        if equipment != self._host.equipment:
            self._host.check(equipment)

    def _publish(self) -> None:
        before, self._scene = self._scene, self._host.scene()
        if self._scene != before:
            for seat, callback in self._subscribers.values():
                callback(self.view(seat))
