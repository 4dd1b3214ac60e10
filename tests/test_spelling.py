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
