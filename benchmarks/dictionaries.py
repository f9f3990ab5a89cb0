"""Import a whole wordnet while someone judges.

    python -m benchmarks.dictionaries WORDNET

WORDNET has WordNet 3.0's database files. They are imported zipped, and again rewritten as one WN-LMF file. Answers
during an import are set against answers on the idle server.
"""

import io
import sys
import time
import zipfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from harness.server import Server, eventually, fresh_server, script
from wsd.formats.dictionary.reading import read_dictionary
from wsd.formats.xml import escape

STUDIES = """
from django.contrib.auth.models import User
from annotator.models.divisions import Division
from annotator.models.studies import Study
from annotator.core import access
from annotator.divisions import editing
from annotator.studies import studies
from harness.key_studies import key_lines
user, project = User.objects.get(), access.default_project()
studies.create(project, user, "key", "en", key_lines(2000), pos="noun")
division = access.own_division(user, studies.create(project, user, "key", "en", key_lines(2000), pos="noun"))
for first in range(6):
    editing.edit(division, user, "split", lines=list(range(first, 1800, 6)))
others = [Study.objects.create(project=project, lemma="bank", language="en", line_count=9) for _ in range(498)]
Division.objects.bulk_create(Division(study=study, owner=user, done_count=1) for study in others)
"""


def zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def as_lmf(files: dict[str, bytes]) -> bytes:
    """With three relations to a synset and to a sense, so that it is about the size of Open English WordNet."""
    entries = defaultdict(str)
    synsets = {}
    for sense in read_dictionary(files).senses:
        related = f'Relation relType="also" target="wn-{sense.synset}"/>\n'
        entries[sense.lemma, sense.synset[-1]] += (
            f'<Sense id="{escape(sense.key)}" synset="wn-{sense.synset}">{f"<Sense{related}" * 3}</Sense>\n'
        )
        examples = "".join(f"<Example>{escape(text)}</Example>" for text in sense.examples)
        synsets[sense.synset] = (
            f"<Definition>{escape(sense.definition)}</Definition>{f'<Synset{related}' * 3}{examples}"
        )
    rows = [
        f'<LexicalEntry><Lemma writtenForm="{escape(lemma)}" partOfSpeech="{pos}"/>{senses}</LexicalEntry>'
        for (lemma, pos), senses in entries.items()
    ]
    rows += [f'<Synset id="wn-{key}">{content}</Synset>' for key, content in synsets.items()]
    return "\n".join(['<LexicalResource><Lexicon language="en">', *rows, "</Lexicon></LexicalResource>"]).encode()


def answer(server: Server) -> float:
    """The milliseconds of one answer. It is undone, so that the study never ends."""
    question = server.json("/api/studies/1/next/?mode=pairs")
    started = time.perf_counter()
    saved = server.json("/api/studies/1/answers/", {"question": question["id"], "verdict": "same"})
    took = 1000 * (time.perf_counter() - started)
    server.json("/api/studies/1/undo/", {"answer": saved["id"]})
    time.sleep(0.05)
    return took


def spread(times: list[float]) -> str:
    return "median {:.0f} ms, 95% {:.0f} ms, worst {:.0f} ms".format(*np.percentile(times, [50, 95, 100]))


def main(wordnet: Path) -> None:
    files = {path.name: path.read_bytes() for path in wordnet.glob("[di]*.*")}
    uploads = {"wordnet.zip": zipped(files), "wordnet.xml": as_lmf(files)}
    with fresh_server(SAMESENSE_ENCODER="off") as server:
        script(server.environment, STUDIES)
        eventually(lambda: server.json("/api/studies/2/")["state"] == "ready")
        idle = [answer(server) for _ in range(40)][5:]
        print("answers, idle:", spread(idle))
        for number, (name, content) in enumerate(uploads.items(), 3):
            started = time.perf_counter()
            times = []
            server.upload("/api/dictionaries/", name, content)
            while (job := server.json(f"/api/jobs/{number}/"))["state"] in ("waiting", "running"):
                times.append(answer(server))
            print(f"{name}, {len(content) >> 20} MB: {time.perf_counter() - started:.0f} s. {job['outcome']}")
            print(f"answers meanwhile: {spread(times)}; {np.median(times) / np.median(idle):.1f} times idle")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
