"""What people call columns, keys and groups. Names are evidence; the readers also go by structure."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from referee.cards import Kind, Side


class Role(Enum):
    """What a column holds. The value is how an account names it."""

    ANSWER = "the answer"
    TABOO = "forbidden words"
    ACCEPT = "further answers"
    ALLOW = "allowed words"
    KIND = "the kind"
    SIDE = "the side"
    CATEGORY = "the category"
    DIFFICULTY = "the difficulty"
    EXTRA = "left out"


_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_TOKEN = re.compile(r"\d+|[^\W\d_]+")


@lru_cache(maxsize=4096)
def tokens(text: str) -> tuple[str, ...]:
    """ "tabooWord_1" gives taboo, word, 1. Case and accents are dropped."""
    text = _CAMEL.sub(" ", text[:80]).casefold()
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)).replace("ı", "i")
    return tuple(_TOKEN.findall(text))


def _words(text: str) -> frozenset[str]:
    return frozenset("".join(tokens(word)) for word in text.split())


_ANSWER = _words("""
    answer word guess guessword keyword targetword mainword headword secretword term solution phrase prompt
    wort begriff suchbegriff suchwort ratewort lösung lösungswort antwort mot réponse deviner palabra respuesta
    adivinar parola risposta indovinare palavra resposta woord antwoord raadwoord ord ordet svar sana vastaus hasło
    słowo odpowiedź slovo szó cuvânt kelime sözcük cevap kata jawaban слово ответ відповідь λέξη كلمة الكلمة מילה
    答案 词语 词 单词 詞語 答え お題 単語 정답 단어 제시어""")
_LOOSE_ANSWER = _words("""
    name title card text target main key secret item entry concept value label front subject clue question charade
    karte titel carte nom titre carta tarjeta nombre nome kaart naam""")
_TABOO = _words("""
    taboo taboos tabu tabus tabou tabous taboe tabù forbidden banned prohibited restricted blocked disallowed illegal
    excluded exclude avoid dont cannot cant unsayable blacklist blocklist denylist buzzwords buzz stopwords nogo
    verboten verbotene verbotenes interdit interdits interdite prohibida prohibidas prohibido prohibidos vietata
    vietate proibita proibite proibida proibidas verboden förbjudna förbjudet forbudte forbudt kielletyt kielletty
    zakazane zakázaná tiltott interzise yasak yasaklı yasaklar terlarang табу запрещённые запрещено запрет заборонені
    απαγορευμένες ممنوع الممنوعة אסורות 禁词 禁用词 禁忌词 禁止词 禁語 禁句 禁止ワード ngワード 금지어""")
_TABOO_START = re.compile(
    r"taboo|tabuw|taboew|forbidden|(do)?notsay|notallowed|offlimit|nogow|withoutsay|stopword|buzzword"
)
_ROLES = {
    Role.ACCEPT: _words("""accept accepted acceptable accepts alternatives alternative alternates alternate alt alias
        aliases aka synonyms synonym synonyme sinónimos further"""),
    Role.ALLOW: _words("allow allowed allows permitted whitelist allowlist erlaubt autorisés permitidas"),
    Role.DIFFICULTY: _words("""difficulty level diff schwierigkeit schwierigkeitsgrad stufe difficulté niveau dificultad
        nivel difficoltà livello dificuldade moeilijkheid trudność poziom zorluk seviye сложность уровень 难度"""),
    Role.CATEGORY: _words("""category cat theme topic group genre pack set deck section kategorie thema catégorie thème
        categoría tema categorie kategori kategoria luokka категория тема 类别 分类 カテゴリ 카테고리"""),
    Role.KIND: _words("kind type mode game activity art typ tipo modus"),
    Role.SIDE: _words("side colour color seite farbe couleur côté lado"),
    Role.EXTRA: _words("""id uuid guid index idx no nr num number nummer numéro row count length note notes comment
        comments remark remarks description definition explanation example author source date created updated added
        points score language lang locale version tags tag image picture icon emoji url link status used enabled active
        age rating translation notiz notizen bemerkung kommentar anmerkung beschreibung remarque commentaire nota notas
        comentario opmerking uwagi not примечание номер"""),
}
_HINTS = _words("hint hints clue clues")
_CARD_LISTS = _words("cards deck decks items entries prompts phrases answers terms karten cartes cartas tarjetas")
_WRAPPERS = _CARD_LISTS | _words("""words wordlist data list results records rows values content default all wörter
    begriffe mots palabras parole palavras woorden kelimeler слова categories groups en english""")
_ASIDES = _ROLES[Role.EXTRA] | _words("""meta metadata info about readme instructions rules help settings config options
    defaults scratch scores scoreboard scoring players teams authors credits licence license legend todo summary
    schema changelog languages contributors anleitung regeln hinweise""")
_SUBJECTS = _words("""animals animal food foods drinks movies films books songs music tv shows sports jobs occupations
    professions people persons person celebrities characters places place countries cities things objects object
    actions activities verbs nouns adjectives sayings idioms expressions nature science history geography technology
    household emotions feelings hobbies holidays transport vehicles clothes clothing misc miscellaneous other general
    pets plants fruits vegetables toys games brands cartoons random kids children adults
    tiere essen berufe filme animaux métiers animales comida películas animali""")
_FILLERS = _words("card cards word words list deck ideas prompts it out to relay level only the and round side")
_KINDS: dict[Kind, frozenset[str]] = {
    "action": _words("action act acting acted mime mimes miming charade charades pantomime mimer mimo mímica actuar"),
    "sketch": _words("""sketch sketches sketching draw drawing drawings drawn pictionary doodle zeichnen malen dessin
        dessiner dibujo dibujar disegno tekenen"""),
    "taboo": _words("taboo tabu tabou describe explain"),
}
_SIDES: dict[Side, frozenset[str]] = {
    "green": _words("green grün vert verde"),
    "purple": _words("purple violet lila morado viola"),
}
_DIFFICULTIES = {
    "easy": _words("easy simple beginner leicht einfach facile fácil makkelijk łatwy kolay легко лёгкий"),
    "medium": _words("medium normal moderate intermediate mittel moyen medio media gemiddeld średni orta средний"),
    "hard": _words("hard difficult expert advanced schwer schwierig difficile difícil moeilijk trudny zor сложный"),
}
_ORDINALS = {
    word: place
    for words in ("one two three four five six", "first second third fourth fifth sixth", "a b c d e f")
    for place, word in enumerate(words.split(), 1)
}


def numbered(name: str) -> tuple[str, int | None]:
    """ "Taboo 2", "2nd taboo" and "taboo_b" all give ("taboo", 2)."""
    parts = [part for part in tokens(name) if part not in ("st", "nd", "rd", "th")]
    for at in (-1, 0) if parts else ():
        number = int(parts[at]) if parts[at].isdecimal() else _ORDINALS.get(parts[at])
        if number is not None:
            del parts[at]
            return " ".join(parts), number
    return " ".join(parts), None


@lru_cache(maxsize=4096)
def role_of(name: str) -> Role | None:
    parts = {part for part in tokens(name) if not part.isdecimal()}
    joined = "".join(part for part in tokens(name) if not part.isdecimal())
    if name.strip() in ("#", "№", "N°"):
        return Role.EXTRA
    if len(parts) > 5:
        return None
    if parts & _TABOO or joined in _TABOO or _TABOO_START.search(joined) or {"not", "say"} <= parts:
        return Role.EXTRA if parts & {"count", "id", "number"} else Role.TABOO
    if joined == "nono" or (joined in ("no", "not") and any(part.isdecimal() for part in tokens(name))):
        return Role.TABOO
    if parts & {"no", "not", "bad"} and parts & {"word", "words", "say", "use"}:
        return Role.EXTRA if tokens(name)[-1] == "no" else Role.TABOO
    for role, words in _ROLES.items():
        if parts & words and not (role in (Role.KIND, Role.CATEGORY) and tokens(name)[-1] == "word"):
            return role
    return Role.ANSWER if parts & _ANSWER or joined in _ANSWER or joined in _LOOSE_ANSWER else None


def is_exact(name: str) -> bool:
    """Whether every word is one that headers use, as in "Card ID" but not "Post-it note"."""
    known = (_ANSWER, _LOOSE_ANSWER, _TABOO, _FILLERS, _WRAPPERS, *_ROLES.values())
    return all(part.isdecimal() or len(part) < 3 or any(part in words for words in known) for part in tokens(name))


def is_firm_answer(name: str) -> bool:
    """ "Answer" and "word" can mean little else; "name" and "title" can."""
    return role_of(name) is Role.ANSWER and "".join(tokens(name)) not in _LOOSE_ANSWER


def is_hint(name: str) -> bool:
    return bool(_HINTS.intersection(tokens(name)))


def is_card_list(name: str) -> bool:
    return "".join(tokens(name)) in _CARD_LISTS


def is_wrapper(name: str) -> bool:
    return bool(parts := tokens(name)) and parts[-1] in _WRAPPERS and set(parts[:-1]) <= {"taboo", "my", "word", "card"}


def is_index(name: str) -> bool:
    """A key that, beside the cards, only lists what they refer to."""
    return "".join(tokens(name)) in ("categories", "groups", "themes", "decks", "packs", "levels", "difficulties")


def are_counted_cards(labels: Sequence[str]) -> bool:
    """Whether these are "Card 1", "Card 2" and so on, or the bare numbers."""
    counted = [numbered(label) for label in labels[:20]]
    stems, numbers = {stem for stem, _ in counted}, [number for _, number in counted]
    in_order = numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))
    return len(labels) > 1 and in_order and stems <= {"", "card", "c", "id", "karte", "carte", "carta"}


def is_aside(name: str) -> bool:
    """A key or sheet that is about the deck."""
    return name.startswith(("_", "$")) or "".join(tokens(name)) in _ASIDES


@lru_cache(maxsize=4096)
def _core(name: str) -> str:
    return "".join(part for part in tokens(name) if part not in _FILLERS and not part.isdecimal())


def kind_of(name: str) -> Kind | None:
    return next((kind for kind, words in _KINDS.items() if _core(name) in words), None)


def kind_in(title: str) -> Kind | None:
    """The one kind that a file's name mentions."""
    kinds = {kind for part in tokens(title) if (kind := kind_of(part))}
    return kinds.pop() if len(kinds) == 1 else None


def side_of(name: str) -> Side | None:
    return next((side for side, words in _SIDES.items() if _core(name) in words), None)


def difficulty_of(name: str) -> str | None:
    core = _core(name).removeprefix("very").removeprefix("really")
    return next((level for level, words in _DIFFICULTIES.items() if core in words), None)


def is_group(name: str) -> bool:
    """Whether this is likelier to head a list of cards than to be an answer."""
    if kind_of(name) or difficulty_of(name) or is_wrapper(name):
        return True
    stem, number = numbered(name)
    if number is not None and stem in ("round", "level", "set", "pack", "group", "category", "list", "deck"):
        return True
    parts = [part for part in tokens(name) if part not in _FILLERS]
    return bool(parts) and all(part in _SUBJECTS for part in parts)
