"""The cases. Each differs from the plain one in its words or in its room, and never in both."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from lab import rooms
from lab.hard import mining
from lab.hard.own_voice import Loudspeaker
from lab.hard.stage import LAPTOP, Conditions


@dataclass(frozen=True)
class Play:
    """Somebody else makes a remark, and then `who` says words that bear on the card's answer or a forbidden word."""

    who: Literal["giver", "guesser", "other"]
    bears_on: Literal["answer", "taboo"]
    ruling: Literal["correct", "buzz"] | None = None
    trap: bool = False  # the first remark is a guesser's, and holds a forbidden word


GUESS, SLIP = Play("guesser", "answer", "correct"), Play("giver", "taboo", "buzz")
MIXED = (GUESS, SLIP, GUESS, Play("giver", "taboo", "buzz", trap=True), Play("guesser", "taboo"))
NEAR = (Play("guesser", "answer"), Play("giver", "taboo"))


@dataclass(frozen=True)
class Case:
    title: str
    plays: tuple[Play, ...] = MIXED  # with none, only the referee speaks
    miner: mining.Miner = mining.plain
    length: int = 1  # of what is mined, in words
    near_miss: bool = False
    conditions: Conditions = Conditions()  # noqa: RUF009
    players: tuple[int, int, int] = (1, 3, 0)  # givers, guessers and others
    children: bool = False
    script: str = ""  # for synthetic guessers: answers, each with how it is said after any "="
    guessing: tuple[str, ...] = ("norman", "kristin", "norman", "kristin", "cori")  # their voices, in turn
    lone: str = ""  # for a synthetic giver: words that are each said alone

    @property
    def voices(self) -> str:
        return "synthetic" if self.script or self.lone or not self.plays else "recorded"


_NUMBERS = """21=twenty-one; 42=forty-two; 99=ninety-nine; 101=a hundred and one; 365=three hundred and sixty-five;
1066=ten sixty-six; 1984=nineteen eighty-four; 2001=two thousand and one; 1000=a thousand; 007=double oh seven;
911=nine one one; 3D=three D; Apollo 13=Apollo thirteen; Catch-22=catch twenty-two; Route 66=route sixty-six;
Formula 1=formula one; 4th of July=the fourth of July; 24/7=twenty-four seven; Henry VIII=Henry the eighth;
Cloud 9=cloud nine"""
_LETTERS = """DVD=D V D; U.F.O.=U F O; BBC=B B C; FBI=F B I; DJ=D J; TV=T V; GPS=G P S; USB=U S B; VIP=V I P; PC=P C;
CD=C D; IQ=I Q; SOS=S O S; DIY=D I Y; CPR=C P R; X-ray; T-shirt; U-turn; Plan B; Vitamin C"""
_NAMES = """Pikachu; Dumbledore; Gandalf; Shrek; Chewbacca; Hogwarts; Minecraft; Cleopatra; Rapunzel; Kilimanjaro;
Timbuktu; Paddington; Gruffalo; Moana; Quidditch; Stonehenge; Godzilla; Narnia; Wolverine; Sudoku"""
_ENGLISH = """Heart; Bird; Fork; Shark; Horse; Nurse; Star; Chair; Beard; Corn; Purse; Farm; Door; Worm; Park; Skirt;
Torch; Pear; Storm; Scarf; Water; Butter; Garden; Ladder; Mirror; Castle; Grass; Tuna; Tomato; Bottle"""
_LIKE_A_PASS = "past path pause pants pad purse gas class bath fast ship skin skill skid slip step scoop sick kick stop"
_FAR = (0.8, 2.0)
_RELAY = Conditions(guessers=_FAR, others=_FAR, guessers_db=(-2, 2))
_POOR = Loudspeaker(drive=3, drift=1e-4)

CASES = {
    "plain": Case("Plain, for comparison"),
    "several": Case("Answers of two words", (GUESS,), mining.several_words, length=2),
    "inflected": Case("Inflected forms", (GUESS, SLIP), mining.inflected),
    "derived": Case("Derived forms and compounds, from the giver", (SLIP,), mining.derived),
    "homophones": Case("Homophones of the answer", (GUESS,), mining.same_sound),
    "numbers": Case("Numbers of one word, in figures on the card", (GUESS, SLIP), mining.number),
    "long-numbers": Case("Longer numbers", script=_NUMBERS),
    "letters": Case("Letters", script=_LETTERS),
    "names": Case("Names, and other words that are no ordinary ones", (GUESS, SLIP), mining.name),
    "odd-names": Case("Famous and invented names", script=_NAMES),
    "english": Case("An English accent, on words that it changes", script=_ENGLISH, guessing=("cori",)),
    "short": Case("One-syllable card words", (GUESS, SLIP), mining.one_syllable),
    "near": Case("Near miss: one syllable, one sound changed", NEAR, mining.one_sound_away, near_miss=True),
    "rhymes": Case("Near miss: a rhyme", NEAR, mining.rhyming, near_miss=True),
    "inside": Case("Near miss: a card word inside a longer one", NEAR, mining.inside, near_miss=True),
    "pass": Case('"Pass" or "skip" alone, from the giver', lone="pass skip"),
    "pass-near": Case('Near miss: a clue of one word like "pass" or "skip"', lone=_LIKE_A_PASS, near_miss=True),
    "level": Case("The giver no nearer or softer", conditions=Conditions(giver=(0.7, 1.2), guessers_db=(-2, 2))),
    "opponent": Case(
        "An opponent beside the giver, saying card words",
        (GUESS, SLIP, Play("other", "answer"), Play("other", "taboo")),
        conditions=Conditions(others=LAPTOP),
        players=(1, 2, 1),
    ),
    "children": Case("Two children of like pitch, learners of English", players=(1, 1, 0), children=True),
    "ten": Case("Ten players", players=(1, 4, 5)),
    "raised": Case("Raised voices, after a calm roll call", conditions=Conditions(effort_db=(5, 15))),
    "shouted": Case("Voices raised to a shout, after a calm roll call", conditions=Conditions(effort_db=(15, 20))),
    "laughter": Case("Laughs and cheers every 4 s, 6 dB below the giver", conditions=Conditions(laughter_db=-6)),
    "music": Case("Music, 10 dB below the giver", conditions=Conditions(music_db=-10)),
    "clipping": Case("Clipping, 18 dB over", conditions=Conditions(microphone=partial(rooms.clipped, over_db=18))),
    "quiet": Case("A microphone 30 dB quieter", conditions=Conditions(microphone=lambda mix: mix * rooms.gain(-30))),
    "narrow": Case("8 kHz audio, as from Bluetooth", conditions=Conditions(microphone=rooms.narrowband)),
    "over": Case("Talk across the referee's voice", conditions=Conditions(loudspeaker=Loudspeaker())),
    "over-whole": Case(
        "The same, when the voice is not subtracted", conditions=Conditions(loudspeaker=Loudspeaker(subtracted=False))
    ),
    "over-poor": Case("Talk across the referee, from a poor loudspeaker", conditions=Conditions(loudspeaker=_POOR)),
    "ours": Case(
        "Near miss: the poor loudspeaker says a word like the answer", (), conditions=Conditions(loudspeaker=_POOR)
    ),
    "teammate": Case(
        "Relay: a teammate calls out half of the answers",
        (GUESS, Play("other", "answer")),
        conditions=_RELAY,
        players=(0, 1, 2),
    ),
    "teammate-raised": Case(
        "Relay: the same in raised voices, after a calm roll call",
        (GUESS, Play("other", "answer")),
        conditions=replace(_RELAY, effort_db=(5, 20)),
        players=(0, 1, 2),
    ),
    "relay-short": Case(
        "Relay: one-syllable answers", (GUESS,), mining.one_syllable, conditions=_RELAY, players=(0, 1, 0)
    ),
    "relay-near": Case(
        "Relay near miss: one syllable, one sound changed",
        NEAR[:1],
        mining.one_sound_away,
        near_miss=True,
        conditions=_RELAY,
        players=(0, 1, 0),
    ),
    "relay-inside": Case(
        "Relay near miss: the answer inside a longer word",
        NEAR[:1],
        mining.inside,
        near_miss=True,
        conditions=_RELAY,
        players=(0, 1, 0),
    ),
    "relay-over": Case(
        "Relay: guesses across the referee's voice and bell",
        (GUESS,),
        conditions=replace(_RELAY, loudspeaker=Loudspeaker()),
        players=(0, 1, 0),
    ),
    "relay-over-compressed": Case(
        "Relay: the same, from a loudspeaker with a compressor",
        (GUESS,),
        conditions=replace(_RELAY, loudspeaker=Loudspeaker(compressed=True)),
        players=(0, 1, 0),
    ),
    "relay-ours": Case(
        "Relay near miss: the poor loudspeaker says a word like the answer",
        (),
        conditions=replace(_RELAY, loudspeaker=_POOR),
        players=(0, 1, 0),
    ),
}
