"""When the default engine looks at the audio. Its networks are replaced by a script of phones."""

from itertools import chain, repeat
from types import SimpleNamespace

import numpy as np
import pytest

from referee.audio import RATE
from referee.ear import whisper
from referee.ear.phones import BLANK, NUMBER, PHONES
from referee.ear.sizes import FRAME, WINDOW
from referee.ear.spotting import Spot
from referee.ear.suspects import Suspect

PHONE = 0.08  # seconds


class Scripted:
    """Each sample holds its own time, so a window says when it ends."""

    def __init__(self, phones, first, glimpsed):
        self.said = {
            how: {round((first + PHONE * at) / FRAME): NUMBER[phone] for at, phone in enumerate(heard.split())}
            for how, heard in (("full", phones), ("glance", glimpsed or phones))
        }
        self.looks = {}  # by their times, the passes that each took

    def glance(self, window, end):
        return self._encode(window, "glance")[0]

    def in_full(self, window, end):
        return self._encode(window, "full")

    def _encode(self, window, how):
        self.looks.setdefault(float(window[-1]), []).append(how)
        last = round(float(window[-1]) / FRAME)
        best = [self.said[how].get(frame, BLANK) for frame in range(last - round(WINDOW / FRAME), last)]
        return np.where(np.eye(len(PHONES))[best], 0, -11).astype(np.float32), how

    def read(self, memory, phrases):
        assert memory == "full", "a phrase was judged on a glance"
        return [SimpleNamespace(transcript=())] * len(phrases)


class Opinion:
    def __init__(self, chance):
        self.chance, self.asked = chance, 0

    def chances(self, window, first, draft):
        self.asked += 1
        return dict.fromkeys(first, self.chance)


@pytest.fixture
def listen(monkeypatch):
    def listen(
        phones,
        first,
        seconds,
        *,
        hurry=False,
        chance=0.9,
        then=None,
        second=None,
        phrases=("pizza",),
        glimpsed=None,
        expected=(),
    ):
        """When each report came, or with a second opinion how sure it was; and when each look was.

        The reading gives `chance`, and from the second time on `then`. Glances hear `glimpsed`, if it is given.
        """
        script, chances = Scripted(phones, first, glimpsed), chain([chance], repeat(then or chance))
        for part in ("Network", "Glancer", "Reader"):
            monkeypatch.setattr(whisper, part, lambda *_: script)
        monkeypatch.setattr(whisper.confidence, "evidence", lambda *_: whisper.confidence.Evidence([], inside=False))
        monkeypatch.setattr(whisper.confidence, "chance", lambda _: next(chances))
        engine = whisper.WhisperEngine(None, second)
        engine.listen_for(phrases, thorough=True, expected=expected)
        frames = np.arange(1, seconds * RATE + 1, dtype=np.float32).reshape(-1, round(FRAME * RATE)) / RATE
        heard = [(float(frame[-1]), one) for frame in frames for one in engine.hear(frame, hurry=hurry)]
        return [one.confidence if second else time for time, one in heard], script.looks

    return listen


@pytest.mark.parametrize("first", np.arange(50, 70) * FRAME)
def test_a_word_is_judged_once_it_is_ripe_wherever_it_falls_between_looks(listen, first):
    [reported], _ = listen("P IY T S AH |", first, 3)
    assert 0.15 <= reported - (first + 4 * PHONE) <= 0.23


@pytest.mark.parametrize("phones", ["M UW N | " * 40, "", "P IY"], ids=["other words", "silence", "broken off"])
def test_talk_that_holds_no_phrase_gets_few_looks(listen, phones):
    later = [look for look in listen(phones, 0, 10)[1] if look > 0.5]
    assert np.diff(later) == pytest.approx([0.4] * 23, abs=1e-3)


@pytest.mark.parametrize("first", np.arange(50, 70) * FRAME)
def test_a_word_is_not_left_waiting_when_a_look_fell_in_the_middle_of_it(listen, first):
    [reported], _ = listen("EH L AH F AH N T |", first, 3, phrases=["elephant"])
    assert 0.15 <= reported - (first + 6 * PHONE) <= 0.23


@pytest.mark.parametrize("first", np.arange(50, 70, 2) * FRAME)
def test_what_follows_a_certain_word_is_heard_in_time_to_tell_whether_it_stood_alone(listen, first):
    [reported], looks = listen("P IY T S AH |", first, 4, chance=0.999)
    assert np.diff([look for look in looks if look >= reported])[:3] == pytest.approx([0.22] * 3, abs=1e-3)


@pytest.mark.parametrize(("merit", "hop"), [(-2, 0.22), (-6, 0.4)])
def test_a_poor_fit_that_has_just_ended_brings_the_next_look_forward_if_it_will_be_judged(
    listen, monkeypatch, merit, hop
):
    monkeypatch.setattr(Spot, "merit", merit)
    looks = listen("B IY T S AH |", 1.02, 3)[1]
    assert np.diff([look for look in looks if look > 1.02 + 4 * PHONE])[0] == pytest.approx(hop, abs=1e-3)


def test_talk_that_holds_no_phrase_gets_only_glances(listen):
    assert all(passes == ["glance"] for passes in listen("M UW N | " * 40, 0, 10)[1].values())


def test_a_second_look_at_a_word_still_in_question_wastes_no_glance(listen):
    [reported], looks = listen("P IY T S AH |", 1.1, 3)
    assert looks[min(look for look in looks if look > reported)] == ["full"]


def judged(looks):
    return sum("full" in passes for passes in looks.values())


def test_a_certain_word_settles_the_worse_fits_to_its_sound(listen):
    heard, looks = listen("P IY T S AH |", 1.1, 3, chance=0.999, then=0.5, phrases=["pizza", "pizzas", "peter"])
    assert (len(heard), judged(looks)) == (1, 1)
    assert judged(listen("P IY T S AH |", 1.1, 3, chance=0.9, then=0.5, phrases=["pizza", "pizzas"])[1]) > 2


@pytest.mark.parametrize(
    ("phones", "other"),
    [
        pytest.param("P IY T S AH | AH V AH N |", "pizza oven", id="a longer phrase that holds it"),
        pytest.param("P IY T S AH | AH V IH N |", "pizza oven", id="even when that fits worse"),
        pytest.param("P IY T S AH | K AE T |", "cat", id="the next word"),
    ],
)
def test_a_certain_word_hides_no_other(listen, phones, other):
    assert len(listen(phones, 1.1, 3, chance=0.999, phrases=["pizza", other])[0]) == 2


def test_a_word_that_a_glance_finds_gets_a_full_look_at_once_and_no_more_when_it_is_certain(listen):
    [reported], looks = listen("P IY T S AH |", 1, 3, hurry=True, chance=0.999)
    assert {time: passes for time, passes in looks.items() if "full" in passes} == {reported: ["glance", "full"]}


def test_a_word_that_the_glances_misheard_is_found_by_a_full_look(listen):
    heard, _ = listen("P ER HH AE P S |", 1, 3, phrases=["perhaps"], glimpsed="F ER HH AE P S T")
    assert len(heard) == 1


def test_a_poor_fit_gets_the_benefit_of_the_doubt_only_once(listen):
    heard, looks = listen("F ER HH AE P S T", 1, 3, phrases=["perhaps"])
    assert (heard, judged(looks)) == ([], 1)


def test_the_moment_after_a_word_is_watched_closely(listen):
    [reported], looks = listen("P IY T S AH |", 1, 3)
    assert min(look for look in looks if look > reported) == pytest.approx(reported + 0.1)


def test_an_unsure_word_waits_for_the_next_look_which_may_find_that_it_went_on(listen):
    [sure], _ = listen("P IY T S AH |", 1.1, 3)
    assert listen("P IY T S AH |", 1.1, 3, chance=0.5)[0] == [pytest.approx(sure + 0.1)]
    assert listen("P IY T S AH |", 1.1, 3, chance=0.5, then=0.005)[0] == []


def test_a_hurried_engine_looks_no_oftener_for_a_word(listen):
    heard, looks = listen("P IY T S AH |", 1, 4, hurry=True)
    assert len(heard) == 1
    assert np.diff(list(looks)) == pytest.approx([0.4] * 9)


@pytest.mark.parametrize(
    ("first", "second", "hurry", "reported", "asked"),
    [
        pytest.param(0.3, 0.95, False, [0.95], 1, id="raises a close call"),
        pytest.param(0.9, 0.2, False, [0.2], 1, id="lowers one, and later looks do not bring it back"),
        pytest.param(0.9, 0.001, False, [], 1, id="drops one"),
        pytest.param(0.99, 0.2, False, [0.99], 0, id="is not asked about a clear word"),
        pytest.param(0.005, 0.95, False, [], 0, id="nor about a hopeless one"),
        pytest.param(0.9, 0.2, True, [0.9], 0, id="nor in a hurry"),
    ],
)
def test_the_second_opinion(listen, first, second, hurry, reported, asked):
    heard, _ = listen("P IY T S AH |", 1, 3, hurry=hurry, chance=first, second=(opinion := Opinion(second)))
    assert (heard, opinion.asked) == (reported, asked)


def test_the_second_opinion_is_not_asked_about_an_unsure_word_that_then_went_on(listen):
    heard, _ = listen("P IY T S AH |", 1.1, 3, chance=0.5, then=0.005, second=(opinion := Opinion(0.95)))
    assert (heard, opinion.asked) == ([], 0)


@pytest.mark.parametrize(("merit", "reports"), [(-3.5, 0), (-2.5, 1)])
def test_a_short_phrase_must_fit_better_to_be_judged(listen, monkeypatch, merit, reports):
    monkeypatch.setattr(Spot, "merit", merit)
    assert len(listen("K AE T |", 1, 3, phrases=["cat"])[0]) == reports
    assert len(listen("P IY T S AH |", 1, 3)[0]) == 1


@pytest.mark.parametrize(
    ("merit", "expected", "reports"), [(-7.5, "pizza", 1), (-8.5, "pizza", 0), (-7.5, "cheese", 0)]
)
def test_an_expected_phrase_is_judged_on_a_poorer_fit(listen, monkeypatch, merit, expected, reports):
    monkeypatch.setattr(Spot, "merit", merit)
    assert len(listen("P IY T S AH |", 1, 3, expected=[expected])[0]) == reports


@pytest.mark.parametrize(
    ("phrase", "phones", "merit", "ruled_out"),
    [("effects", 6, -1, True), ("effective", 7, 2, False), ("affect", 5, 2, True), ("side effect", 8, -1, False)],
)
def test_what_a_certain_word_rules_out(phrase, phones, merit, ruled_out):
    certain = Suspect(1.0, 1.5, SimpleNamespace(phrase="effect", phones=5, merit=7), best=0.99)
    other = Suspect(0.9, 1.6, SimpleNamespace(phrase=phrase, phones=phones, merit=merit))
    assert certain.explains(other) == ruled_out
