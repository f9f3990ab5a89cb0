import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from annotator.management.base import ProjectCommand
from annotator.models.projects import IMPORTER
from annotator.teams import agreement, graphs, members, wug
from wsd.division.judgements import judged_alpha, shared_grades

NAMES = {"uses": ("uses",), "judgments": ("judgments", "judgements", "annotations"), "clusters": ("clusters",)}


class Command(ProjectCommand):
    help = "Import one word of DWUG or DURel data as a study, and cluster its judgements into senses."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("folder", type=Path, help="with uses, judgments and perhaps clusters, as .csv or .tsv")
        parser.add_argument("--language", required=True, help="a code such as en")
        parser.add_argument("--lemma", default="", help="by default, that of the uses")
        parser.add_argument("--json", action="store_true", help="print the result, with each use's cluster, as JSON")

    def handle(self, *arguments: Any, **options: Any) -> None:
        files = _files(options["folder"])
        study = wug.import_files(self.project(options), None, options["language"], **files, lemma=options["lemma"])
        given = agreement.pooled(study, [])
        labels = graphs.cluster(study, members.machine_account(IMPORTER), given)
        alpha = judged_alpha(shared_grades(given))
        result = {"study": study.pk, "lines": study.line_count, "judgements": len(given), "alpha": alpha.value}
        if options["json"]:
            clusters = dict(zip(study.all_lines().values_list("ref", flat=True), (labels - 1).tolist(), strict=True))
            self.stdout.write(json.dumps(result | {"clusters": clusters}))
        else:
            self.stdout.write("Study {study}: {lines} lines, {judgements} judgements.".format(**result))
            self.stdout.write(f"Alpha is undefined. {alpha.why}" if alpha.why else f"Alpha: {alpha.value:.3f}")
            self.stdout.write(f"Clusters: {labels.max()}")


def _files(folder: Path) -> dict[str, Any]:
    tables = [path for path in sorted(folder.iterdir()) if path.suffix.lower() in (".csv", ".tsv", ".txt", ".xlsx")]
    files = {}
    for role, names in NAMES.items():
        found = [path for path in tables if path.stem.lower() in names]
        if len(found) > 1:
            raise CommandError(f"{folder} has both {found[0].name} and {found[1].name}. Keep one.")
        if not found and role != "clusters":
            raise CommandError(f"{folder} has no {role}.csv or {role}.tsv. Name the folder of one word.")
        files[role] = found[0].read_bytes() if found else None
    return files
