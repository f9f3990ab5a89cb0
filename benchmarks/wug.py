"""Alpha and correlation clustering against the figures published with DWUG data.

python -m benchmarks.wug FOLDER [--seeds N]

FOLDER holds a folder for each word, with `uses`, `judgments` and `clusters`, and perhaps `alpha.tsv` beside them.
"""

import argparse
import time
from pathlib import Path

from wsd.division import judgements
from wsd.division.clustering import cluster, loss
from wsd.formats.concordance.dwug_word import read_word
from wsd.formats.table import read_table


def measure(folder: Path, published_alpha: str | None, seeds: int) -> bool:
    """Print one word's row, with the worst loss and time of all seeds. True if it is as good as published."""
    files = (next(folder.glob(f"{name}.*")).read_bytes() for name in ("uses", "judgments", "clusters"))
    word = read_word(*files, language="en")
    given = word.judgements
    losses = []
    seconds = []
    for seed in range(seeds):
        start = time.perf_counter()
        weights = judgements.weights(given)
        losses.append(loss(weights, cluster(len(word.lines), weights, seed)))
        seconds.append(time.perf_counter() - start)
    alpha = judgements.judged_alpha(judgements.shared_grades(given)).value
    published_loss = loss(weights, word.clusters)
    alphas = ["" if value is None else f"{float(value):.4f}" for value in (alpha, published_alpha)]
    print(folder.name, len(given), *alphas, max(losses), published_loss, f"{max(seconds):.2f}", sep="\t")
    close = published_alpha is None or (alpha is not None and abs(alpha - float(published_alpha)) <= 0.01)
    return close and max(losses) <= published_loss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=1)
    options = parser.parse_args()
    table = options.folder / "alpha.tsv"
    alphas = {row.cells[0]: row.cells[1] for row in read_table(table.read_bytes())} if table.exists() else {}
    print("word", "judgements", "alpha", "published", "loss", "published", "seconds", sep="\t")
    words = sorted(path for path in options.folder.iterdir() if path.is_dir())
    missed = [word.name for word in words if not measure(word, alphas.get(word.name), options.seeds)]
    if missed:
        raise SystemExit(f"Worse than published: {', '.join(missed)}")


if __name__ == "__main__":
    main()
