"""The data folders that are timed. They are dear, so they are kept, and each run works in a linked copy."""

import hashlib
import io
import os
import shutil
import tempfile
from pathlib import Path

from wsd.corpus.importing import import_corpus
from wsd.corpus.index import Index
from wsd.messages import no_progress
from wsd.sketch.build import build_sketches
from wsd.sketch.tagsets import default_grammar

ROOT = Path(__file__).parents[2]
DATABASE = "samesense.sqlite3"
LEMMA = "way"
SYNONYMS = "path", "manner"
WORDNET = Path("/usr/share/wordnet")
FREEDICT = Path("/usr/share/dictd")


def vertical(shared: Path, kept: Path, millions: int, path: Path) -> Path:
    from benchmarks.corpus_scale import generate

    treebank = kept / "treebank"
    if not treebank.exists():
        import_corpus([shared / "corpora/en-ewt.conllu.xz"], treebank, "en")
    generate(Index(treebank), millions * 10**6, path)
    return path


def corpus(shared: Path, kept: Path, millions: int) -> Path:
    """A folder with an `index` and its `sketches`."""
    folder = kept / f"{millions}M"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=kept) as name:
            built = Path(name, "built")
            built.mkdir()
            index = import_corpus([vertical(shared, kept, millions, Path(name, "a.vert"))], built / "index", "en")
            build_sketches(index, default_grammar(index), built / "sketches")
            built.rename(folder)
    return folder


def pristine(kept: Path, scale: int) -> Path:
    """Where the data folder is kept. It is built again when the schema or the way of filling it has changed."""
    sources = [*sorted(ROOT.glob("annotator/migrations/0*.py")), ROOT / "harness/large_project.py"]
    lines = (line for path in sources for line in path.read_bytes().splitlines() if not line.startswith(b"#"))
    return kept / f"home-{scale}-{hashlib.sha256(b''.join(lines)).hexdigest()[:8]}"


def build(shared: Path, kept: Path, scale: int) -> None:
    """Fill this process's data folder, which is empty, and keep it."""
    from django.conf import settings
    from django.db import connection

    from annotator.core import access
    from annotator.corpora import corpora, importing
    from annotator.models.corpora import Corpus
    from annotator.models.sketches import SketchGrammar
    from annotator.operations import database
    from annotator.sketches import sketches
    from harness import large_project

    database.migrate()
    project = access.default_project()
    folder = corpus(shared, kept, 10 * scale)
    index = Index(folder / "index")
    english = Corpus.objects.create(project=project, name="English", language="en", size=len(index), folder="large")
    link(folder / "index", corpora.folder(english))
    link(folder / "sketches", settings.HOME / "sketches/large/built")
    SketchGrammar.objects.create(corpus=english, text=default_grammar(index), folder="built")
    czech = importing.create(project, None, "Czech", "cs", [shared / "corpora/cs-ud.conllu.xz"])
    sketches.build(czech)
    dictionaries = sorted(WORDNET.glob("[di]*.*")), sorted(FREEDICT.glob("freedict-eng-ces.*"))
    large_project.populate(english, czech, LEMMA, large_project.Size(500 * scale, 2000 * scale), *dictionaries)
    connection.close()
    for old in kept.glob(f"home-{scale}-*"):
        shutil.rmtree(old)
    settings.HOME.rename(pristine(kept, scale))


def move_to_postgresql() -> None:
    """Fill this process's database from the data folder's SQLite. Restoring a backup would drop the features."""
    from django.conf import settings
    from django.db import ConnectionHandler

    from annotator.operations.backups import dump

    source = ConnectionHandler({"default": settings.SQLITE})["default"]
    with dump.replacing(dump.applied(source)) as models:
        for table, model in models.items():
            rows = io.BytesIO()
            dump.write_table(source, table, rows, no_progress)
            rows.seek(0)
            dump.read_table(model, rows, no_progress)


def link(source: Path, target: Path) -> None:
    """Give the target each file that it lacks. Only the database changes in place, so only that is copied."""
    for folder, _, names in os.walk(source):
        into = target / os.path.relpath(folder, source)
        into.mkdir(parents=True, exist_ok=True)
        for name in set(names) - {path.name for path in into.iterdir()}:
            (shutil.copyfile if name.startswith(DATABASE) else os.link)(Path(folder, name), into / name)
