"""The steps of `scripts/make_word_data.py`."""
