"""The referee itself, and the only writer of a game. It has no thread, device or clock: it is told the time."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace

from referee import views
from referee.audio import Health, Played, Samples
from referee.calls.terms import Call, Situation
from referee.game.actions import Action, event_for
from referee.game.announcer import Announcer, Speaker
from referee.game.errands import AtOnce
from referee.game.game import LONGEST_CLIP, Game
from referee.game.hearing import Hearing, Report
from referee.game.roll_call import RollCall
from referee.game.scene import Equipment, Scene
from referee.game.situation import doubt_of, event_of, situation
from referee.rules import Refused, State
from referee.rules import events as ev
from referee.rules.state import SETTLE
from referee.views import LAPTOP, Seat
from referee.voice import lines

ASLEEP = 5.0  # seconds between two steps that mean a closed lid
CATCH_UP = 2.5  # most seconds that the end of a turn waits for a slow ear
SLOW_NOTICE = 10.0  # seconds that it stays up
WAKING = 0.5  # seconds: what shows that a silent microphone works may be the start of the answer
RETRY = 2.0  # seconds between tries at a full disk

NO_MICROPHONE = "The referee cannot hear. Play goes on when it can, or resume to play by keys."
SLEPT = "The laptop was asleep."
PICKED_UP = "The game is picked up where it stopped."
SLOW = "This machine is slow, so the referee looks less often and may miss a word. Close other programs."


class Host:
    """Call `step` many times a second, and before anything else that is told a later time."""

    def __init__(
        self,
        voice: Speaker | None = None,
        hearing: Hearing | None = None,
        errands: Executor | None = None,
        speech: Executor | None = None,
    ) -> None:
        self.hearing = hearing
        self.game: Game | None = None
        self.equipment = Equipment("on", Health("ok")) if hearing else Equipment()
        self.mishap = ""  # a fault of our own, to be shown
        self._errands = errands or AtOnce()
        self._announcer = Announcer(voice, speech or AtOnce(), self._hushed)
        self._roll_call: RollCall | None = None
        self._now = 0.0
        self._wall: float | None = None
        self._expected: Situation | None = None
        self._report = Report(0.0)
        self._heard: Call | None = None
        self._slow_until = self._retry_at = self._deaf_until = 0.0
        self._since: float | None = None  # when the change that the ear is next told of came about, if before now
        self._left: float | None = None

    def play(self, game: Game, *, roll_call: bool = False) -> None:
        """Take up a new game, or a saved one, which waits with its clock paused."""
        self.leave_game()
        self.game = game
        game.open(self._now)
        game.deal()
        if game.state.paused:  # for a reason that is past
            game.submit(ev.Resumed(game.state.at), lambda *_: None)
        if game.state.ends_at is not None:
            self._submit(game, ev.Paused(game.state.at, PICKED_UP))
        self._announcer.prepare([*lines.coming(game.state), lines.score(game.state)])
        if roll_call and self._may_hear:
            self.call_the_roll(game.state.players)
        else:
            self._greet()
        self._follow_up()

    def leave_game(self) -> None:
        if self.game:
            self.game.log.close()
        self.game = self._roll_call = self._heard = self._expected = None
        self._announcer.perform(lines.Script(interrupts=True), self._now)

    def call_the_roll(self, players: Sequence[str]) -> None:
        if not (self.hearing and self._may_hear):
            raise Refused("The roll call needs the microphone.")
        if self.game and self.game.state.deadline is not None:
            self._pause("")
        self._roll_call = RollCall(players, self.hearing, self._announcer, self._errands)
        self._follow_up()

    def step(self, now: float, wall: float | None = None) -> None:
        """`wall` is the time of day: on most systems it alone shows that the lid was closed."""
        passed = max(now - self._now, wall - self._wall if wall is not None and self._wall is not None else 0.0)
        if passed > ASLEEP and self.game and self.game.state.deadline is not None:
            self._pause(SLEPT)
        self._now, self._wall = max(now, self._now), wall
        if self.game:
            self._run_clock(self.game)
        self._follow_up()

    def act(self, action: Action, seat: Seat = LAPTOP) -> None:
        """Raises Refused, with a reason that the sender may read."""
        if self._roll_call and seat.kind == "laptop" and action.do in ("skip_player", "skip_roll_call"):
            for _ in range(1 if action.do == "skip_player" else len(self._roll_call.waiting)):
                self._roll_call.skip()
        elif self.game is None or self._roll_call:
            raise Refused("No game is under way.")
        elif seat.kind != "laptop" and action.do not in views.actions(self.game.state, seat):
            raise Refused("That cannot be done from this seat now.")
        elif not self._tell(self.game, action.do):
            now = self._now - self.game.origin
            moment = ev.Moment(now, now, "key" if seat.kind == "laptop" else "phone", speaker=seat.player)
            self._submit(self.game, event_for(action, self.game.state, now, moment))
        self._follow_up()

    def take(self, report: Report) -> None:
        self._report = report
        if report.slow:
            self._slow_until = self._now + SLOW_NOTICE
        if self._roll_call:
            self._roll_call.take(report)
        elif (game := self.game) and report.until >= self._deaf_until:
            for call in report.calls:
                self._take_call(game, replace(call, start=call.start - game.origin, end=call.end - game.origin))
                self._follow_up()

    def played(self, sound: Played) -> None:
        self._announcer.played(sound)
        if self.hearing:
            self.hearing.own_sound(sound.start, sound.end, sound.text, sound.samples)

    def clip(self, moment: Mapping[str, object]) -> Samples | None:
        """The sound around a moment, if it is still in memory. It changes nothing, so any thread may ask."""
        game, hearing = self.game, self.hearing
        span = game.span(moment) if game else None
        samples = hearing.clip(*span) if hearing and span else None
        return samples if samples is not None and len(samples) else None

    def sound_check(self) -> None:
        self._announcer.perform(lines.SOUND_CHECK, self._now)

    def ignore(self, seconds: float) -> None:
        """For a replay, which may hold anyone's "I'm ready"."""
        if self.game and self.game.state.live is None:
            self._deaf_until = self._now + min(seconds, LONGEST_CLIP) + SETTLE

    @property
    def speaking(self) -> bool:
        return self._announcer.sounding(self._now)

    def check(self, equipment: Equipment) -> None:
        """A fault pauses once, so that the table can resume and play on by keys."""
        before, self.equipment = self.equipment, equipment
        game = self.game
        if game and equipment.fault and not before.fault and game.state.ends_at is not None:
            self._pause(NO_MICROPHONE)
        elif game and self._can_hear and game.state.paused_why == NO_MICROPHONE:
            self._submit(game, ev.Resumed(self._now - game.origin))
            self._since = self._now - WAKING
        self._follow_up()

    def scene(self) -> Scene:
        return Scene(
            state=self.game.state if self.game else None,
            origin=self.game.origin if self.game else 0.0,
            roll_call=self._roll_call.view() if self._roll_call else None,
            equipment=self.equipment,
            heard=self._heard,
            caption=(self._announcer.captions, self._announcer.caption),
            notices=tuple(notice for notice in self._notices() if notice),
        )

    def view(self, seat: Seat = LAPTOP) -> views.View:
        return self.scene().view(seat, self._now, self._report.level)

    @property
    def _can_hear(self) -> bool:
        return self.hearing is not None and not self.equipment.fault

    @property
    def _may_hear(self) -> bool:
        """Some microphones give pure silence until somebody speaks."""
        return self.hearing is not None and not self.equipment.deaf

    def _notices(self) -> list[str]:
        equipment, recorder = self.equipment, self.hearing and self.hearing.recorder
        notices = [self.mishap, equipment.trouble, equipment.microphone.message, equipment.loudspeaker.message]
        notices += [SLOW if self._now < self._slow_until else "", recorder.trouble if recorder else ""]
        return notices + (self.game.notices() if self.game else [])

    def _submit(self, game: Game, event: ev.Event) -> None:
        game.submit(event, self._announce)

    def _announce(self, before: State, event: ev.Event, after: State) -> None:
        self._announcer.perform(lines.script(before, event, after), self._now)
        if self.game and isinstance(event, ev.Elapsed) and after.stage == "settle":
            self._since = self.game.origin + after.turn.bells[-1]
        if after.turn != before.turn and after.stage == "ready":
            self._heard = None
            self._announcer.prepare(lines.coming(after))

    def _hushed(self) -> None:
        if self.hearing:
            self.hearing.hushed(self._now)

    def _greet(self) -> None:
        if self.game and not self.game.state.paused:
            self._announcer.perform(lines.Script(lines=lines.arrival(self.game.state)), self._now)

    def _pause(self, why: str) -> None:
        if self.game:
            with suppress(Refused):
                self._submit(self.game, ev.Paused(self._now - self.game.origin, why))

    def _run_clock(self, game: Game) -> None:
        now = self._now - game.origin
        while game.state.deadline is not None and game.state.deadline <= now and not self._awaits_ear(game):
            self._submit(game, ev.Elapsed(now))
        left = game.state.left(now) if game.state.stage == "turn" else None
        if left is not None and self._left is not None and left <= lines.WARNING_SECONDS < self._left:
            self._announcer.perform(lines.WARNING, self._now)
        self._left = left
        game.keep_up(self._now)
        if game.log.trouble and self._now >= self._retry_at:
            self._retry_at = self._now + RETRY
            game.log.sync()

    def _awaits_ear(self, game: Game) -> bool:
        """A card does not close while words said in time may still be on their way."""
        due = game.origin + (game.state.deadline or 0.0)
        if game.state.stage not in ("settle", "answer") or not self._can_hear or self._now > due + CATCH_UP:
            return False
        return self._report.until < due or (game.state.stage == "answer" and self._report.talking)

    def _take_call(self, game: Game, call: Call) -> None:
        now = self._now - game.origin
        self._heard = call if game.state.taboo or call.kind == "command" else self._heard
        if call.kind == "command" and self._tell(game, call.word):
            return
        try:
            if event := event_of(call, game.state, now):
                self._submit(game, event)
        except Refused:
            ruled = game.state.plays[call.deal].outcome if call.deal in range(len(game.state.plays)) else call.kind
            if call.kind in ("correct", "buzz") and ruled != call.kind:
                with suppress(Refused):
                    self._submit(game, doubt_of(call, now))
        live = game.state.live
        if self.hearing and call.kind in ("correct", "buzz", "wrong") and live and live.deal == call.deal:
            # The ear takes the card for settled, and makes no other call on it until it is expected afresh.
            self.hearing.expect(Situation(), self._now)
            self._expected = None

    def _tell(self, game: Game, what: str) -> bool:
        """Answer a question, if that is what it is."""
        if what not in ("score", "time"):
            return False
        left = game.state.left(self._now - game.origin)
        line = lines.score(game.state) if what == "score" else lines.time_left(left)
        self._announcer.perform(lines.Script(lines=(line,)), self._now)
        return True

    def _follow_up(self) -> None:
        if self._roll_call:
            self._roll_call.step(self._now)
            if not self._roll_call.waiting or not self._may_hear:
                self._roll_call = None
                self._announcer.perform(lines.Script(interrupts=True), self._now)
                self._greet()
        state = self.game.state if self.game else None
        wanted = situation(state) if state and not self._roll_call else Situation()
        if self.hearing and wanted != self._expected:
            self._expected = wanted
            self.hearing.expect(wanted, self._since or self._now)
        self._since = None
        self._announcer.step(self._now, state.live.card if state and state.live else None)
