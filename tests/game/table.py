"""A game driven through the rules alone."""

from referee.cards import Card
from referee.rules import House, Setup, Team, advance, begin
from referee.rules import events as ev
from referee.rules.score import scores

NAMES = ["Ada", "Ben", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"]


def setup(game, *sizes, **house):
    names = iter(NAMES)
    teams = (
        Team(team, tuple(next(names) for _ in range(n))) for team, n in zip(("Owls", "Foxes"), sizes, strict=False)
    )
    return Setup(game, tuple(teams), House(**house))


def card(number, kind="taboo"):
    """Its words occur nowhere else, so a search for them finds any leak."""
    taboo = (f"secret{number}word",) if kind == "taboo" else ()
    return Card(f"secret{number}key", taboo, accept=[f"secret{number}also"], kind=kind, category=f"secret{number}sort")


class Table:
    def __init__(self, game, *sizes, kind=None, **house):
        self.state = begin(setup(game, *sizes, **house))
        self.kind = kind or ("taboo" if game == "taboo" else "action")
        self.now = 0.0
        self.events = []

    @property
    def scores(self):
        return scores(self.state)

    @property
    def left(self):
        return self.state.left(self.now)

    @property
    def outcomes(self):
        return [play.outcome for play in self.state.plays]

    def do(self, kind, *details):
        event = kind(self.now, *details)
        self.state = advance(self.state, event)
        self.events.append(event)
        if self.state.needs_card:
            self.do(ev.Dealt, card(len(self.state.plays), self.kind))
        return self

    def wait(self, seconds):
        until = self.now + seconds
        while self.state.deadline is not None and self.state.deadline <= until:
            self.now = max(self.now, self.state.deadline)
            self.do(ev.Elapsed)
        self.now = until
        return self

    def rule(self, verdict, *, after=2.0, by="key", said=None, deal=None):
        """`said` is the (start, end) of the words, if they came before now."""
        deal = self.state.live.deal if deal is None else deal
        self.wait(after)
        return self.do(ev.Ruled, deal, verdict, ev.Moment(*(said or (self.now, self.now)), by))

    def until(self, stage):
        """Let time pass, with every performer starting promptly."""
        while self.state.stage != stage:
            if self.state.stage in ("ready", "gap"):
                self.do(ev.Readied if self.state.stage == "ready" else ev.Continued)
            else:
                self.wait(self.state.deadline - self.now + 1e-9)
        return self

    def timer(self, number):
        """Go on to the start of that timer, counted from 1."""
        while len(self.until("timer").state.turn.bells) < number - 1:
            self.wait(self.left + 1e-9)
        return self

    def turn(self, *verdicts):
        """A whole turn, up to the next one or the end."""
        self.until("turn" if self.state.taboo else "timer")
        for verdict in verdicts:
            self.rule(verdict)
        return self.until("review").do(ev.Continued)
