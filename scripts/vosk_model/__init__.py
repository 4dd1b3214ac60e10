"""The steps of make_vosk_model.py."""
