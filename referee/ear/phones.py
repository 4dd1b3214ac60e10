"""The sounds that the phone head tells apart."""

PHONES = tuple(
    "_ | AA AE AH AO AW AY B CH D DH EH ER EY F G HH IH IY JH K L M N NG OW OY P R S SH T TH UH UW V W Y Z ZH".split()  # noqa: SIM905
)
BLANK = 0  # nothing new in this frame
GAP = 1  # a word has just ended
NUMBER = {phone: number for number, phone in enumerate(PHONES)}
