"""Whisper as ONNX graphs for short inputs. Ready-made exports fix the length at 30 s, so we build our own."""

import numpy as np

from referee.ear.layers import Graph
from referee.ear.sizes import FRAME, FRAMES, LONG_PADDING, LONG_WINDOW, PHONE_WIDTH


def encoder(graph: Graph) -> bytes:
    """Works out the frames that its past leaves of a window, from their log-mel and some before it.

    It gives the phones' log-probabilities, then what a later pass may take for its past; the decoder's memory is last.
    """
    weights, size, end = graph.weights, graph.size, np.array([FRAMES])
    known = graph.op("Shape", "past0", end=1)
    places = graph.op("Slice", weights["encoder.embed_positions.weight"][:FRAMES], known, end)
    fresh = graph.op("Slice", graph.stem(), graph.op("Sub", known, end), end)
    stages = graph.encode(graph.op("Add", fresh, places), size.layers, past=True)
    both = graph.op("Concat", *map(graph.plain_norm, (stages[size.middle], stages[-1])), axis=1)
    x = graph.after_past(graph.linear(both, "narrow"))
    for name in ("convs.0", "convs.1"):
        x = graph.op("Add", x, graph.convolve(graph.plain_norm(x, PHONE_WIDTH), name))
    phones = graph.op("LogSoftmax", graph.linear(graph.plain_norm(x, PHONE_WIDTH), "out"))
    graph.after_past(graph.norm(stages[-1], "encoder.layer_norm"))
    return graph.finish(["mel", *(f"past{index}" for index in range(len(graph.kept)))], [phones, *graph.kept])


def voice(graph: Graph) -> bytes:
    """The lowest layers, which still know who is speaking."""
    stages = graph.encode(_placed(graph, 400), graph.size.unchanged)
    return graph.finish(["mel"], [graph.op("Concat", *map(graph.plain_norm, stages), axis=1)])


def long_encoder(graph: Graph) -> bytes:
    """The decoder's memory alone, of as many frames as it is given."""
    stages = graph.encode(_placed(graph, round((LONG_WINDOW + LONG_PADDING) / FRAME)), graph.size.layers)
    return graph.finish(["mel"], [graph.norm(stages[-1], "encoder.layer_norm")])


def _placed(graph: Graph, most: int) -> str:
    x, places = graph.stem(), graph.weights["encoder.embed_positions.weight"][:most]
    return graph.op("Add", x, graph.op("Slice", places, np.array([0]), graph.op("Shape", x, end=1)))


def memory(graph: Graph) -> bytes:
    """Each decoder layer's keys and values for a window, worked out once for all its steps."""
    names = [f"decoder.layers.{layer}.encoder_attn.{part}_proj" for layer in range(graph.size.layers) for part in "kv"]
    parts = graph.several("memory", names)
    return graph.finish(["memory"], [graph.heads(part, keys=index % 2 == 0) for index, part in enumerate(parts)])


def decoder(graph: Graph) -> bytes:
    """Some embedded tokens, which see earlier ones as the mask allows; their states, scores and the new past."""
    weights, size, x, pasts = graph.weights, graph.size, "tokens", []
    for number in range(size.layers):
        layer = f"decoder.layers.{number}"
        own, other = f"{layer}.self_attn", f"{layer}.encoder_attn"
        queries, keys, values = graph.project(x, own)
        keys = graph.op("Concat", f"past{2 * number}", graph.heads(keys, keys=True), axis=2)
        values = graph.op("Concat", f"past{2 * number + 1}", graph.heads(values), axis=1)
        x = graph.op("Add", x, graph.attend(queries, own, keys, values, "mask"))
        queries = graph.linear(x, f"{other}.q_proj", f"{other}_layer_norm")
        heard = graph.attend(queries, other, f"heard{2 * number}", f"heard{2 * number + 1}")
        x = graph.feed(graph.op("Add", x, heard), layer)
        pasts += [keys, values]
    states = graph.norm(x, "decoder.layer_norm")
    scores = graph.evened(states, "scores", weights["decoder.embed_tokens.weight"][weights["tokens"]], None)
    inputs = ["tokens", "mask", *(f"{kind}{index}" for kind in ("past", "heard") for index in range(2 * size.layers))]
    return graph.finish(inputs, [states, scores, *pasts])
