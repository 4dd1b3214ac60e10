"""A small time-delay network that names the phone every 30 ms, and whether the phone has just begun."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from lab import rooms
from lab.corpus import RATE
from scipy import fft, signal
from torch import nn

from referee.ear.phones import PHONES as _EAR_PHONES
from vosk_model.speech import Aligned

PHONES = ("SIL", "SPN", *(phone for phone in _EAR_PHONES if phone.isalpha()))  # SPN is the sound of "[unk]"
BANDS = 40
_STEP = 0.03  # seconds: Vosk's word times assume it
_WIDTH = 176
_FLOOR = 7.0  # log energies below this are all the same silence
_SPLICES = ((-2, -1, 0, 1, 2, 3), (-3, 0, 3), (-3, 0, 3), (-6, 0, 6), (-3, 0))  # in steps of 10 ms
_BEFORE, _AFTER = 5, 4  # frames of 30 ms that the later layers use up
_CROP, _BATCH = 64, 24
_ACOUSTIC_SCALE, _PRIOR_SCALE, _UNKNOWN = 0.7, 0.6, -2.5

Mfcc = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Layer:
    kind: str  # an nnet3 component
    offsets: tuple[int, ...] = (0,)
    matrix: np.ndarray | None = None  # weights, with the bias as a last column
    size: int = 0


def _tape(clips: list[Aligned], rng: np.random.Generator, *, dry: bool) -> tuple[np.ndarray, np.ndarray]:
    """The clips end to end, each in its own room, and the number of the right output for each frame."""
    pieces, labels = [], []
    hop = round(_STEP * RATE)
    for clip in clips:
        lead = int(rng.integers(hop * 3))
        frames = (lead + len(clip.samples)) // hop + int(rng.choice([1, 3, 12]))
        samples = np.pad(clip.samples, (lead, frames * hop - lead - len(clip.samples)))
        pieces.append(_in_a_room(samples, rng, dry=dry))
        label = np.ones(frames, np.int64)
        for phone, start, end in clip.phones:
            first, last = (round((time + lead / RATE) / _STEP) for time in (start, end))
            if phone in PHONES[2:] and last > first:
                label[first:last] = 2 * PHONES.index(phone) + 1
                label[first] -= 1
        label[1:][(label[1:] == 1) & (label[:-1] > 1)] = 0
        labels.append(label)
    return np.concatenate(pieces), np.concatenate(labels)


def _in_a_room(samples: np.ndarray, rng: np.random.Generator, *, dry: bool) -> np.ndarray:
    samples = rooms.tinted(samples, 4, rng)
    if not dry:
        echo = rng.standard_normal(4000) * 10 ** (-3 * np.arange(4000) / RATE / rng.uniform(0.15, 0.5))
        samples = rooms.Seat(echo, rng.uniform(-22, -3), rng).heard(samples, rng)[: len(samples)]
    noise = signal.lfilter([1], [1, -rng.uniform(0, 0.97)], rng.standard_normal(len(samples)))
    samples = samples + noise / noise.std() * rooms.gain(-rng.uniform(*((30, 80) if dry else (15, 45))))
    return np.clip(samples * rooms.gain(rng.uniform(-40, -16)), -1, 1).astype(np.float32)


def _network() -> nn.Sequential:
    layers: list[nn.Module] = []
    for place, offsets in enumerate(_SPLICES):
        shape = {"dilation": (offsets[1] - offsets[0]) // 3} if place else {"stride": 3}
        layers += [nn.Conv1d(_WIDTH if place else BANDS, _WIDTH, len(offsets), **shape), nn.BatchNorm1d(_WIDTH)]
        layers.append(nn.ReLU())
    return nn.Sequential(*layers, nn.Conv1d(_WIDTH, 2 * len(PHONES), 1))


def fit(clips: list[Aligned], mfcc: Mfcc, steps: int) -> list[Layer]:
    torch.manual_seed(0)
    network = _network()
    labels = _train(network, [clips, [clip for clip in clips if clip.tested_voice]], mfcc, steps, rate=4e-3)
    counts = np.bincount(labels, minlength=2 * len(PHONES)) + 100
    return _layers(network.eval(), counts / counts.sum())


def rehearse(layers: list[Layer], clips: list[Aligned], mfcc: Mfcc, steps: int) -> list[Layer]:
    """Go on from fitted layers, with a few clips that they must get right."""
    torch.manual_seed(0)
    network = nn.Sequential(*(module for module in _network() if not isinstance(module, nn.BatchNorm1d)))
    learned = dict(zip(range(2, len(layers) - 2, 2), network[::2], strict=True))
    for place, convolution in learned.items():
        matrix = torch.tensor(layers[place].matrix)
        weights = matrix[:, :-1].reshape(len(matrix), len(layers[place].offsets), -1).transpose(1, 2)
        convolution.load_state_dict({"weight": weights, "bias": matrix[:, -1]})
    _train(network, [clips], mfcc, steps, rate=4e-4)
    return [_spliced(learned[place], old.offsets) if place in learned else old for place, old in enumerate(layers)]


def _train(network: nn.Module, parts: list[list[Aligned]], mfcc: Mfcc, steps: int, rate: float) -> np.ndarray:
    """Each part is heard once dry and once in rooms. Returns the labels."""
    rng = np.random.default_rng(0)
    tapes = [_tape(part, rng, dry=dry) for part in parts for dry in (True, False)]
    labels = torch.from_numpy(np.concatenate([label for _, label in tapes]))
    energies = fft.idct(mfcc(np.concatenate([samples for samples, _ in tapes])), norm="ortho")
    bands = torch.from_numpy(np.maximum(energies - _FLOOR, 0))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.1)
    reach = torch.arange(-3 * _BEFORE + _SPLICES[0][0], 3 * (_CROP - 1 + _AFTER) + _SPLICES[0][-1] + 1)
    for step in range(steps):
        firsts = torch.randint(10, len(labels) - _CROP - 10, (_BATCH, 1))
        guesses = network(bands[3 * firsts + reach].transpose(1, 2))
        loss = nn.functional.cross_entropy(guesses, labels[firsts + torch.arange(_CROP)], label_smoothing=0.02)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 50 == 0:
            print(f"step {step}: loss {loss.item():.2f}", flush=True)
    return labels.numpy()


def _affine(weights: np.ndarray, bias: np.ndarray, offsets: tuple[int, ...] = (0,)) -> Layer:
    return Layer("AffineComponent", offsets, np.column_stack([weights, bias]))


def _spliced(convolution: nn.Conv1d, offsets: tuple[int, ...]) -> Layer:
    weights, bias = (part.detach().numpy() for part in (convolution.weight, convolution.bias))
    return _affine(weights.transpose(0, 2, 1).reshape(len(weights), -1), bias, offsets)


def _layers(network: nn.Sequential, priors: np.ndarray) -> list[Layer]:
    """From cepstra back to floored band energies, through the network, and from its guesses to scaled likelihoods."""
    layers = [
        _affine(fft.idct(np.eye(BANDS), norm="ortho").T, np.full(BANDS, -_FLOOR)),
        Layer("RectifiedLinearComponent", size=BANDS),
    ]
    for place, offsets in enumerate(_SPLICES):
        fused = nn.utils.fuse_conv_bn_eval(network[3 * place], network[3 * place + 1])
        layers += [_spliced(fused, offsets), Layer("RectifiedLinearComponent", size=_WIDTH)]
    scales, bias = np.full(len(priors), _ACOUSTIC_SCALE), -_ACOUSTIC_SCALE * _PRIOR_SCALE * np.log(priors)
    unknown = slice(2 * PHONES.index("SPN"), 2 * PHONES.index("SPN") + 2)
    scales[unknown], bias[unknown] = 0, _UNKNOWN
    softmax = Layer("LogSoftmaxComponent", size=len(priors))
    return [*layers, _spliced(network[-1], (0,)), softmax, _affine(np.diag(scales), bias)]
