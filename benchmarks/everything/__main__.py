"""Time every page, endpoint and command at the usual size and at ten times that, and every page among 50,000 words.

The method is in docs/measurements/pages-and-load.md.

python -m benchmarks.everything DATA [--scales 1] [--words 0] [--only REGEX] [--keep FOLDER] [--postgresql]
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from multiprocessing import get_context
from pathlib import Path

from platformdirs import user_cache_path

from annotator import startup
from benchmarks.everything import folders, running
from harness import server


def main() -> None:
    startup.configure()  # The other processes inherit it before they load numpy.
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--scales", type=int, nargs="*", default=[1, 10], help="multiples of the usual size")
    parser.add_argument("--words", type=int, default=50_000, help="finished words to add for a last round; 0 for none")
    parser.add_argument("--only", default="", help="time only what matches this")
    parser.add_argument("--keep", type=Path, default=user_cache_path("samesense") / "benchmarks")
    parser.add_argument("--postgresql", action="store_true", help="make the last round on a cluster of its own")
    options = parser.parse_args()
    shared = options.shared.resolve()
    kept = options.keep.resolve()
    results = {}
    kept.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as apart:
        for scale in {*options.scales, 1}:
            if not folders.pristine(kept, scale).exists():
                apart.submit(running.build, shared, kept, scale).result()
        for scale in options.scales:
            results[scale] = apart.submit(running.measure, shared, kept, scale, options.only).result()
        misses = running.misses(results)
        if options.words:
            with server.postgres() if options.postgresql else nullcontext() as cluster:
                url = cluster.new_database() if cluster else ""
                misses += apart.submit(running.among_many_words, kept, options.words, options.only, url).result()
    print(*misses or ["Every target is met."], sep="\n")
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
