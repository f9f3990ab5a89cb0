"""What our commands share: plain errors, the project option and a progress bar."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from annotator.core import access
from annotator.core.errors import explain
from annotator.models.projects import Project
from annotator.operations import database
from wsd.messages import Progress

REDRAW_SECONDS = 0.1
LOG_SECONDS = 60
"""A log keeps every drawing of the bar."""


class Command(BaseCommand):
    """Works on an empty data folder, and reports bad input in one line."""

    requires_system_checks: list[str] = []
    migrates = True

    def execute(self, *arguments: Any, **options: Any) -> Any:
        try:
            if self.migrates:
                database.migrate()
            return super().execute(*arguments, **options)
        except Exception as error:
            known = explain(error)
            if known:
                _status, text = known
                raise CommandError(text) from error
            if isinstance(error, OSError):
                raise CommandError(error) from error
            raise


class ProjectCommand(Command):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", type=int, help="a project's id; without it, the default project")

    def project(self, options: dict[str, Any]) -> Project:
        if options["project"] is None:
            return access.default_project()
        found = Project.objects.filter(pk=options["project"]).first()
        if not found:
            raise CommandError(f"There is no project {options['project']}.")
        return found


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    seconds = REDRAW_SECONDS if sys.stderr.isatty() else LOG_SECONDS
    with tqdm(total=100, desc=title, bar_format="{desc} {bar} {n}% {elapsed}", mininterval=seconds) as bar:

        def report(share: float) -> None:
            bar.update(round(100 * share) - bar.n)

        yield report
        report(1)
