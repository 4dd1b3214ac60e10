"""The process that renders one line with pyttsx3: text on stdin, and the file to write as its argument.

An engine is dependable only for its first line, on the main thread, and may hang even then. Hence a process a line.
"""

import contextlib
import os
import sys
import threading
from typing import Any

WORDS_A_MINUTE = 175
_LIFETIME = 60  # seconds: a hung engine must not outlive a referee that was killed


def _speak_english(engine: Any) -> None:
    """The system's own voice may be of another language. Windows' list of voices can raise; then that voice will do."""
    with contextlib.suppress(Exception):
        english = [voice.id for voice in engine.getProperty("voices") if str(voice.languages[0]).startswith("en")]
        current = engine.getProperty("voice")  # None on a Mac that is set to a Siri voice
        if english and current and current not in english:
            # The first of a Mac's English voices are jokes.
            engine.setProperty("voice", min(english, key=lambda voice: "samantha" not in voice.lower()))


def main(path: str) -> None:
    import pyttsx3

    text = sys.stdin.buffer.read().decode()
    espeak = sys.platform not in ("darwin", "win32")
    finished = threading.Event()
    engine = pyttsx3.init()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.connect("error", lambda **_: finished.set())
    if not espeak:
        _speak_english(engine)
    engine.setProperty("rate", WORDS_A_MINUTE)
    engine.save_to_file(text, path)
    engine.runAndWait()
    if espeak:  # it writes the file later, on a thread of its own. Windows never sends this event for a file
        finished.wait()


if __name__ == "__main__":
    deadline = threading.Timer(_LIFETIME, os._exit, [1])
    deadline.daemon = True
    deadline.start()
    main(sys.argv[1])
    os._exit(0)  # eSpeak can abort while it is being unloaded
