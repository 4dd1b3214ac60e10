# /// script
# dependencies = ["referee", "scipy", "soxr", "torch", "wordfreq"]
# [tool.uv]
# constraint-dependencies = ["onnxruntime==1.23.2"]
# [tool.uv.sources]
# referee = { path = "..", editable = true }
# ///
"""Fit an ear: teach Whisper's encoder two-second windows of a noisy room, and to name their phones.

The encoder learns to serve the decoder and the phone head at once. Of the decoder only its attention to the audio may
change, so it keeps its vocabulary.
"""

import shutil
from functools import cache
from pathlib import Path

import numpy as np
import torch
from lab import corpus, fitting, rooms
from lab.corpus import Word
from lab.whisper import HALF, Whisper, halved, train
from lab.windows import Windows
from torch import Tensor, nn
from torch.nn import functional as F
from wordfreq import top_n_list

from referee import folders, models
from referee.audio.mel import log_mel
from referee.ear.phones import GAP, NUMBER, PHONES
from referee.ear.sizes import BASE, PHONE_WIDTH, SIZES, SMALL, WINDOW, Size
from referee.ear.spelling import END, PROMPT, Speller
from referee.words import pronounce

BATCH = 16
STEPS = {BASE: 3300, SMALL: 1100}
RANKS = {BASE: (16, 24, 8), SMALL: (0, 16, 0)}  # the encoder's lowest layers, its others, the decoder's attention to it
FURTHER_RATE = 0.7  # of a first fit's
TAKEN_BACK = 0.4  # of a further fit, which learns its speakers too well: new ones are heard best in between
LONE = 2  # windows in a batch that hold one word and nothing else
ROWDY = 2  # words that are talked over are the hardest, so they get more practice


def phones_within(words: list[Word]) -> list[int]:
    """A word that the window cuts keeps the phones inside it, and has no end until a little is heard after."""
    found = []
    for text, start, end in words:
        phones = pronounce(text)[0]
        lengths = np.array([1.4 if phone[0] in "AEIOU" else 1.0 for phone in phones])
        middles = start + (end - start) * (np.cumsum(lengths) - lengths / 2) / lengths.sum()
        inside = [NUMBER[phone] for phone, at in zip(phones, middles, strict=True) if 0 < at < WINDOW]
        found += inside + [GAP] * bool(inside and end < WINDOW - 0.02)
    return found


def words_within(words: list[Word]) -> list[str]:
    return [text for text, a, b in words if a + 0.4 * (b - a) > 0 and a + 0.6 * (b - a) < WINDOW]


def ranks(size: Size) -> dict[str, int]:
    """The weights that are changed, and the rank of each change."""
    (lowest, others, decoder), found = RANKS[size], {}
    attention = [f"{part}_proj" for part in ("q", "k", "v", "out")]
    for layer in range(size.layers):
        for part in [*(f"self_attn.{part}" for part in attention), "fc1", "fc2"]:
            found[f"encoder.layers.{layer}.{part}"] = lowest if layer < size.unchanged else others
        found |= {f"decoder.layers.{layer}.encoder_attn.{part}": decoder for part in attention}
    return {name: rank for name, rank in found.items() if rank}


class Changes(nn.Module):
    def __init__(self, whisper: Whisper):
        super().__init__()
        self.low, size = nn.ParameterDict(), whisper.size
        for name, rank in ranks(size).items():
            rows, columns = whisper.weights[f"{name}.weight"].shape
            down, up = nn.Parameter(torch.randn(rank, columns) / columns**0.5), nn.Parameter(torch.zeros(rows, rank))
            whisper.changes[name] = down, up
            self.low.update({f"{name}.down".replace(".", "/"): down, f"{name}.up".replace(".", "/"): up})
        self.prompt = nn.Parameter(whisper.weights["decoder.embed_tokens.weight"][list(PROMPT)].float())
        self.narrow = nn.Linear(2 * size.width, PHONE_WIDTH)
        self.convs = nn.ModuleList(nn.Conv1d(PHONE_WIDTH, PHONE_WIDTH, 5, padding=2) for _ in range(2))
        self.out = nn.Linear(PHONE_WIDTH, len(PHONES))

    def named(self) -> dict[str, Tensor]:
        """The weights, by their names in the file."""
        return {name.removeprefix("low.").replace("/", "."): part for name, part in self.state_dict().items()}

    def move_towards(self, file: Path, share: float) -> None:
        """So much of the way to a saved ear, which may change fewer weights."""
        with np.load(file) as saved:
            for name, part in self.named().items():
                if name in saved:
                    part.lerp_(torch.from_numpy(saved[name]).float(), share)
                elif name.endswith(".up"):
                    part.mul_(1 - share)

    def phones(self, middle: Tensor, top: Tensor) -> Tensor:
        with halved():
            x = self.narrow(torch.cat([F.layer_norm(stage, stage.shape[2:]) for stage in (middle, top)], 2))
            for conv in self.convs:
                x = x + F.gelu(conv(F.layer_norm(x, (PHONE_WIDTH,)).transpose(1, 2))).transpose(1, 2)
            return self.out(F.layer_norm(x, (PHONE_WIDTH,))).float().log_softmax(2)


def main() -> None:
    parser = fitting.options(__doc__)
    parser.add_argument("model", choices=SIZES, nargs="?", default=BASE.model)
    parser.add_argument("--steps", type=int)
    parser.add_argument("--further", action="store_true", help="go on from the ear in models/")
    args = parser.parse_args()
    size = SIZES[args.model]
    torch.manual_seed(0)
    folder = models.locate(size.model)
    whisper, spell = Whisper(folder, size), cache(Speller(folder).tokens)
    clips = [clip for clip in corpus.load(args.work) if not clip.held_out] + corpus.load(args.work, "readers")
    windows, net = Windows(clips, rooms.World(args.speech, "fit"), ROWDY), Changes(whisper)
    file = folders.bundled("models") / size.changes
    start = args.work / f"{size.model}-start.npz"  # kept, so that a finished run can be run again
    if args.further:
        if not start.exists():
            shutil.copyfile(file, start)
        net.move_towards(start, 1)
    words = {word[0] for clip in clips for word in clip.words} | set(filter(str.isascii, top_n_list("en", 20000)))
    tokens = sorted({END}.union(*(spell(word) for word in words if word.replace("'", "").isalpha())))
    embeddings, place = whisper.weights["decoder.embed_tokens.weight"], {token: i for i, token in enumerate(tokens)}
    outputs, draws = embeddings[tokens], [windows.lone_word] * LONE + [windows.draw] * (BATCH - LONE)

    def losses(rng: rooms.Rng) -> dict[str, Tensor]:
        sounds, said = zip(*(draw(rng) for draw in draws), strict=True)
        stages = whisper.encode(torch.from_numpy(np.stack([log_mel(sound) for sound in sounds])), size.layers)
        phones = [phones_within(words) for words in said]
        scores = net.phones(stages[size.middle], stages[-1]).transpose(0, 1)
        flat = torch.tensor([phone for row in phones for phone in row])
        ctc = F.ctc_loss(scores, flat, [len(scores)] * BATCH, list(map(len, phones)), 0, "sum", zero_infinity=True)
        texts = [torch.tensor([*(t for word in words_within(words) for t in spell(word)), END]) for words in said]
        padded = nn.utils.rnn.pad_sequence(texts, batch_first=True, padding_value=-1)
        fed = torch.cat([net.prompt.to(HALF).expand(BATCH, -1, -1), embeddings[padded[:, :-1].clamp(min=0)]], 1)
        states = whisper.decode(fed, whisper.norm(stages[-1], "encoder.layer_norm"))[:, len(PROMPT) - 1 :]
        wanted = torch.tensor([place[token] for text in texts for token in text.tolist()])
        return {
            "phones": ctc / len(flat),
            "words": 0.4 * F.cross_entropy((states[padded >= 0] @ outputs.T).float(), wanted),
        }

    rate = 1e-3 * (FURTHER_RATE if args.further else 1)
    groups = [
        {"params": net.low.parameters(), "lr": rate},
        {"params": [net.prompt], "lr": rate},
        {"params": [p for part in (net.narrow, net.convs, net.out) for p in part.parameters()], "lr": 1.5 * rate},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    checkpoint = args.work / f"{size.model}{'-further' * args.further}.pt"
    train(net, losses, optimiser, args.steps or STEPS[size], checkpoint)
    if args.further:
        net.move_towards(start, TAKEN_BACK)
    weights = {name: part.numpy().astype(np.float16) for name, part in net.named().items()}
    np.savez_compressed(file, tokens=np.array(tokens, np.uint16), **weights)


if __name__ == "__main__":
    main()
