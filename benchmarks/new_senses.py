"""Finding a sense that was hidden from a word's study.

Half of a word's lines are its study, and the others the new corpus. Each sense in turn is taken out of the study, if it
has at most half the lines and at least five new ones. The words with nothing to find are the whole ones, and those from
which the sense is taken out of both halves.

In those, the halves' sizes alone tell much of which is which. So a stricter AUC sets each hidden sense against the same
new lines and a study that has lost as many lines at random.

Two tests are of a corpus unlike the study. Where lines have periods, as DWUG's do, each is also the other's study.
And `--corpora` ranks words of one genre in another, where some have a new sense.
"""

import csv
import tempfile
from pathlib import Path

import numpy as np
from scipy.stats import mannwhitneyu

from benchmarks import gold
from wsd.corpus import context, engine
from wsd.corpus.importing import import_corpus
from wsd.lines import Line
from wsd.tagging import novelty

LEAST_AUC = 0.9
HIDDEN, NOTHING, THINNED = range(3)
KNOWN = 3
"""A period has a sense if so many of its lines do."""
GENRES = {
    ("cs-news.txt.xz", "cs-verse.vert.xz"): (
        "koruna vazba cena zákon měsíc zdroj vlna síť list zápas pohár kolo role západ stupeň tah",
        "hladina strop proud pole zámek klíč dno půda dvacet nově včera tři město peníze dítě škola žena válka kniha "
        "večer hudba voják ulice přítel syn bratr zvíře pes víno kůň okno kostel rychle zítra podzim psát slyšet "
        "strach svoboda budoucnost",
    ),
    ("en-novels.vert.xz", "en-ewt.conllu.xz en-gum.conllu.xz"): (
        "post model star flight fan gas company store cool check energy board",
        "car plant date woman mother dog horse door morning money week water dinner town hotel doctor wife three "
        "yesterday hair bird island buy eat war",
    ),
}
"""By the files of the studies and of the new corpus, the words with a new sense and those without. Model-labelled."""
GENRE_LINES = 60
GENRE_DECIDED = 30
"""A study there has so many lines, of which so many are decided, all as one sense."""


def words(suite):
    """Each word's lemma, language, lines, senses and periods. The name of a suite of DWUG's ends in its language."""
    for path in sorted(suite.glob("*.tsv")) if not any(suite.glob("*/uses.csv")) else ():
        yield path.stem, suite.name[:2], *gold.read(path), None
    for path in sorted(suite.glob("*/uses.csv")):
        clusters = {row["identifier"]: int(row["cluster"]) + 1 for row in rows_of(path.with_name("clusters.csv"))}
        uses = [row for row in rows_of(path) if clusters.get(row["identifier"])]
        lines = [Line.cut(row["context"], *map(int, row["indexes_target_token"].split(":"))) for row in uses]
        senses = np.array([clusters[row["identifier"]] for row in uses])
        yield (
            path.parent.name.partition("_")[0],
            suite.name[-2:],
            lines,
            senses,
            np.array([row["grouping"] for row in uses]),
        )


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def splits(word, seed):
    """Ways to part its lines into a study and new ones. Those of another period have only senses that the study has."""
    *_, senses, periods = word
    order = np.random.default_rng(seed).permutation(len(senses))
    yield False, np.array_split(order, 2)
    for period in np.unique(periods) if periods is not None else ():
        old, new = order[periods[order] == period], order[periods[order] != period]
        yield True, (old, new[np.bincount(senses[old], minlength=senses.max() + 1)[senses[new]] >= KNOWN])


def trials(word, encoder, old, new, decided):
    """The kind of each, its score, how many of the lines shown have the hidden sense, and the ratio of the sizes."""
    lemma, language, lines, senses, _ = word

    def trial(kind, old, new, hidden=0):
        labels = np.where(np.arange(len(old)) < decided, senses[old], 0)
        old_lines, new_lines = ([lines[line] for line in half] for half in (old, new))
        found = novelty.compare(novelty.Comparison(lemma, language, encoder, old_lines, labels, labels >= 0, new_lines))
        return kind, found.score, np.sum(senses[new[found.lines]] == hidden), len(new) / len(old)

    yield trial(NOTHING, old, new)
    for sense in np.unique(senses):
        if np.sum(senses[new] == sense) >= novelty.SHOWN and np.mean(senses == sense) <= 0.5:
            known = old[senses[old] != sense]
            yield trial(HIDDEN, known, new, sense)
            yield trial(NOTHING, known, new[senses[new] != sense])
            yield trial(THINNED, old[: len(known)], new)


def auc(values, kinds, against):
    hidden, others = values[kinds == HIDDEN], values[kinds == against]
    return mannwhitneyu(hidden, others).statistic / len(hidden) / len(others)


def drawn(index, lemma):
    found = novelty.sampled(index, engine.search(index, f'[lemma="{lemma}"]'), 1)
    found = found.take(np.random.default_rng(0).permutation(len(found)))
    return context.lines(index, found.starts, found.ends)


def across_genres(corpora, encoder):
    for files, lists in GENRES.items():
        language = files[0][:2]
        with_new, without = (it.split() for it in lists)
        scores = {}
        with tempfile.TemporaryDirectory() as folder:
            source, target = (
                import_corpus([corpora / name for name in names.split()], Path(folder, str(place)), language)
                for place, names in enumerate(files)
            )
            for lemma in with_new + without:
                old = drawn(source, lemma)[:GENRE_LINES]
                labels = 1 * (np.arange(len(old)) < GENRE_DECIDED)
                given = novelty.Comparison(lemma, language, encoder, old, labels, labels >= 0, drawn(target, lemma))
                scores[lemma] = novelty.compare(given).score
        kinds = np.repeat([HIDDEN, NOTHING], [len(with_new), len(without)])
        ranked = sorted(scores, key=scores.get, reverse=True)
        print(
            f"{files[1]}: {len(with_new)} of {len(scores)} words have a new sense (*),",
            f"AUC {auc(np.array([*scores.values()]), kinds, NOTHING):.3f},",
            f"{len({*ranked[:10]} & {*with_new})} of the first ten",
        )
        print(*(f"{'*' * (lemma in with_new)}{lemma} {scores[lemma]:.1f}" for lemma in ranked), sep=", ")


def main() -> None:
    parser = gold.parser(__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[11, 12, 13], help="a split of each word for each")
    parser.add_argument("--decided", type=int, default=100, help="how many of the study's lines")
    parser.add_argument("--corpora", type=Path, help="the folder with the corpora of different genres")
    arguments = parser.parse_args()
    encoder = "" if arguments.encoder == "off" else arguments.encoder
    if arguments.corpora:
        across_genres(arguments.corpora, encoder)
    results = {}
    for suite in arguments.suites:
        for word in words(suite):
            for seed in arguments.seeds:
                for is_by_period, halves in splits(word, seed):
                    rows = list(trials(word, encoder, *halves, arguments.decided))
                    for name in ["periods"] if is_by_period else [suite.name, f"seed {seed}"]:
                        results.setdefault(name, []).extend(rows)
    results = dict(sorted(results.items())) | {"all": [row for it in arguments.suites for row in results[it.name]]}
    for name, rows in results.items():
        kinds, scores, found, sizes = np.array(rows).T
        found = found[kinds == HIDDEN]
        print(
            f"{name:12} {len(found):4} hidden, AUC {auc(scores, kinds, NOTHING):.3f}",
            f"(of the sizes alone {auc(sizes, kinds, NOTHING):.3f}), at equal sizes {auc(scores, kinds, THINNED):.3f},",
            f"of five shown {found.mean():.1f}, three or more in {np.mean(found >= 3):.2f}",
        )
    if auc(scores, kinds, NOTHING) < LEAST_AUC:
        raise SystemExit(f"The AUC should be at least {LEAST_AUC}.")


if __name__ == "__main__":
    main()
