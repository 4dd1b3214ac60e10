"""The shape of Whisper base, and of our windows on the audio."""

WIDTH = 512
HEADS = 8
LAYERS = 6
VOICE_LAYERS = 2  # left as they were, so that the voice network can read them
WINDOW = 2.0  # seconds
FRAME = 0.02  # seconds
