"""The files that hold our changes to Whisper."""

import numpy as np

from referee.ear.merging import our_weights


def test_whole_numbers_are_read_with_their_scale_and_other_weights_as_they_are(tmp_path):
    parts = {
        "fc1.up": np.array([[127, -3], [0, 2]], np.int8),
        "fc1.up.scale": np.array([[0.5, 2]], np.float32),
        "prompt": np.array([0.25], np.float16),
        "tokens": np.array([50257], np.uint16),
    }
    np.savez(tmp_path / "ear.npz", **parts)
    found = our_weights(tmp_path / "ear.npz")
    assert {name: part.tolist() for name, part in found.items()} == {
        "fc1.up": [[63.5, -6], [0, 4]],
        "prompt": [0.25],
        "tokens": [50257],
    }
    assert found["tokens"].dtype == np.uint16
