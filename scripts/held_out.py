# /// script
# dependencies = ["numpy", "soundfile"]
# ///
"""Lay out the held-out speakers like the speech folder, to make turns and hard cases to set thresholds on."""

import csv
import shutil
from pathlib import Path

import soundfile
from lab import corpus, fitting


def is_for_choosing(row: dict[str, str]) -> bool:
    return corpus.part(row) == "fit" and (row["kind"] == "room" or row["source"] == "art4apps")


def main() -> None:
    parser = fitting.options(__doc__)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    shutil.copytree(args.speech / "noise", args.out / "noise", dirs_exist_ok=True)
    rows = corpus.table(args.speech / "manifest.tsv")
    rows = [row for row in rows if row["kind"] == "noise" or is_for_choosing(row)]
    paths = {row["path"] for row in rows}
    words = [row for row in corpus.table(args.speech / "words.tsv") if row["path"] in paths]
    for row in (*rows, *words):
        row["path"] = str((args.speech / row["path"]).resolve())
    for number, clip in enumerate(corpus.load(args.work)):
        if clip.held_out and clip.source.startswith(("librispeech", "speechocean")):
            soundfile.write(args.out / (path := f"{number}.wav"), clip.samples.astype(float) / 30, corpus.RATE)
            rows.append({"path": path, "kind": "sentence", "speaker": clip.speaker, "source": clip.source})
            words += [{"path": path, "word": text, "start": start, "end": end} for text, start, end in clip.words]
    for name, table in (("manifest", rows), ("words", words)):
        with (args.out / f"{name}.tsv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(table[0]), delimiter="\t")
            writer.writeheader()
            writer.writerows(table)


if __name__ == "__main__":
    main()
