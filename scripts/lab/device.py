"""Where torch does its sums, and how precisely."""

import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
torch.set_float32_matmul_precision("high" if DEVICE == "cuda" else "highest")
