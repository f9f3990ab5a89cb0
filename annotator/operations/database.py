"""Keeping the database ready. Its schema never changes under a running process or without a backup."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import CommandError, call_command
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from annotator.core import processes
from annotator.core.processes import interrupted_restore
from annotator.operations.backups import dump, store
from wsd.messages import InputError

logger = logging.getLogger(__name__)


@contextmanager
def current() -> Iterator[None]:
    """Apply any migrations that are due. Inside, no other process can migrate or restore."""
    with FileLock(processes.lock_path("migrate")):
        if interrupted_restore().exists():
            raise InputError("A restore was interrupted. Run it again, with --overwrite.")
        executor = MigrationExecutor(connection)
        if dump.unknown(executor.loader, executor.loader.applied_migrations):
            raise InputError("The database was made by a newer Samesense. Upgrade, or restore an older backup.")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)
            dump.settle()
        yield


def migrate() -> None:
    with current():
        pass


def before_migrating(plan: list[object] | None = None, **_: Any) -> None:
    """Receives `pre_migrate`, so that a plain `migrate` is as safe as a start."""
    if not plan or not dump.applied(connection):
        return
    if processes.running():
        raise CommandError("The database must be migrated, but Samesense is still running on it. Stop that first.")
    logger.info("Before migrating, the database was saved as %s", store.keep("before-migration", files=False))


def set_planning(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Receives `connection_created`. Two of PostgreSQL's defaults go wrong among tens of thousands of words.

    It would spend seconds compiling a query of access that runs in hundredths. And it would plan a cursor for its first
    rows, by comparing every study with every division, though ours are all read to the end.
    """
    if connection.vendor == "postgresql":
        connection.connection.execute("SET jit = off; SET cursor_tuple_fraction = 1")
