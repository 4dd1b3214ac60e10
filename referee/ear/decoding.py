"""Running Whisper's decoder: writing a transcript, and trying other tokens at its steps."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from referee.ear.network import Matrix, Network
from referee.ear.spelling import END

Tokens = tuple[int, ...]
_NEARLY_ENDED = 0.02


class Steps(NamedTuple):
    """There is one more step than the transcript has tokens: its end."""

    transcript: Tokens
    states: Matrix
    scores: Matrix
    past: list[Matrix]


def log_sum(scores: Matrix) -> Matrix:
    top = scores.max(-1)
    return np.asarray(top + np.log(np.exp(scores - top[..., None]).sum(-1)))


def embed(network: Network, tokens: Sequence[int]) -> Matrix:
    return np.asarray(network.embeddings[list(tokens)], np.float32)


def transcribe(network: Network, heard: dict[str, Matrix], longest: int, *, may_loop: bool = False) -> Steps:
    """Greedily. Given less than its 30 s, unchanged Whisper `may_loop`: where it should end, it starts again."""
    steps: list[tuple[int, Matrix, Matrix]] = []
    fed, length, past = network.prompt, 0, network.no_past
    while len(steps) < longest:
        visible = np.tri(len(fed), length + len(fed), length, dtype=bool)
        states, scores, past = network.decode(fed + network.places[length : length + len(fed)], visible, past, heard)
        length += len(fed)
        best = int(network.tokens[scores[-1].argmax()])
        steps.append((best, states[-1], scores[-1]))
        if best == END:
            break
        if may_loop and (again := _repeated(steps, network)):
            steps = steps[: len(steps) - again + 1]
            break
        fed = embed(network, [best])
    tokens, each_state, each_score = zip(*steps, strict=True)
    return Steps(tokens[:-1], np.array(each_state), np.array(each_score), past)


def _repeated(steps: Sequence[tuple[int, Matrix, Matrix]], network: Network) -> int:
    """How many of the last tokens only repeat those before them, from a step at which it nearly ended."""
    tokens = [token for token, _, _ in steps]
    for count in range(1, len(tokens) // 2 + 1):
        if tokens[-count:] == tokens[-2 * count : -count]:
            scores = steps[-count][2]
            if np.exp(scores[network.tokens == END][0] - log_sum(scores)) > _NEARLY_ENDED:
                return count
    return 0


def follow(network: Network, draft: Tokens, heard: dict[str, Matrix]) -> Steps:
    """As if the draft had been written, in one pass."""
    first, fed = len(network.prompt) - 1, np.vstack([network.prompt, embed(network, draft)])
    visible = np.tri(len(fed), dtype=bool)
    states, scores, past = network.decode(fed + network.places[: len(fed)], visible, network.no_past, heard)
    return Steps(draft, states[first:], scores[first:], past)


def try_out(
    network: Network, trials: Sequence[tuple[Tokens, int]], past: list[Matrix], heard: dict[str, Matrix]
) -> list[tuple[Matrix, Matrix]]:
    """Every trial in one pass: its tokens see the transcript up to its step, and themselves.

    Each gets the log-probabilities of its tokens after the first, and of whatever may follow each of them.
    """
    known, embedded = past[1].shape[1], embed(network, [token for tokens, _ in trials for token in tokens])
    visible, places, spans = np.zeros((len(embedded), known + len(embedded)), bool), list[int](), []
    for tokens, step in trials:
        first, last, before = len(places), len(places) + len(tokens), len(network.prompt) + step
        visible[first:last, :before] = True
        visible[first:last, known + first : known + last] = np.tri(len(tokens), dtype=bool)
        places += range(before, before + len(tokens))
        spans.append((first, last))
    states, scores, _ = network.decode(embedded + network.places[places], visible, past, heard)
    totals = log_sum(scores)
    onward = np.minimum((states[:-1] * embedded[1:]).sum(1) - totals[:-1], 0)
    scores -= totals[:, None]
    return [(onward[first : last - 1], scores[first:last]) for first, last in spans]
