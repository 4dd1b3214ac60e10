import pytest
from tokenizers import Tokenizer

from referee import models
from referee.ear.sizes import BASE
from referee.ear.spelling import Speller


@pytest.mark.parametrize("written", ["Frodo", "Tarzan", "Shakespeare", "sunlit", "pizzas", "i'm ready", "finding Nemo"])
def test_the_decoder_is_given_names_with_a_capital_and_other_words_without(written):
    folder = models.locate(BASE.model)
    tokens = Speller(folder).tokens(written.lower())
    assert Tokenizer.from_file(str(folder / "tokenizer.json")).decode(list(tokens)) == f" {written}"


def test_each_token_belongs_to_its_whole_word_and_the_end_to_none():
    speller, words = Speller(models.locate(BASE.model)), ["ask", "dumbledore", "who's", "enlisting"]
    tokens, expected = speller.tokens(" ".join(words)), [word for word in words for _ in speller.tokens(word)]
    assert len(tokens) > len(words) + 2
    assert [speller.word_at(tokens, place) for place in range(len(tokens) + 1)] == [*expected, ""]
    assert speller.word_at(tokens[2:], 0) in "dumbledore"[1:]
