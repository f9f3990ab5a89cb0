"""python -m tests.released.making CHECKOUT, where CHECKOUT has the released commit."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from harness.server import Postgres

from .. import contents as ids
from .. import postgres
from ..installation import FROZEN, Installation
from .filling import fill
from .recording import record

RELEASE = "93af780"
LEFT_OUT = ("locks", "tmp", "cache", "features")
KEPT_CACHE = f"features/{ids.PAIRED}"


def main(checkout):
    commit = subprocess.check_output(["git", "-C", checkout, "describe", "--always", "--dirty", "--exclude=*"])
    if not commit.decode().startswith(RELEASE) or b"dirty" in commit:
        sys.exit(f"{checkout} is not a clean checkout of {RELEASE}.")
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    with tempfile.TemporaryDirectory() as scratch:
        original = Installation(Path(scratch, "original"), checkout=checkout)
        token = fill(original)
        original.run("backup", Path(scratch, "backup.zip"))
        shutil.copyfile(Path(scratch, "backup.zip"), FROZEN / "backup.zip")
        zip_data_folder(original.home)
        record(Installation(Path(scratch, "recorded"), checkout=checkout), token)
        with postgres.cluster() as server, postgres.database(server) as url:
            Installation(Path(scratch, "postgres"), url, checkout).run("restore", FROZEN / "backup.zip")
            dump_postgres(url)


def zip_data_folder(home):
    with closing(sqlite3.connect(home / "samesense.sqlite3")) as database:
        database.execute("VACUUM")  # Closing then folds the write-ahead log in.
    with zipfile.ZipFile(FROZEN / "data-folder.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        for path in sorted(home.rglob("*")):
            name = path.relative_to(home)
            is_wanted = name.parts[0] not in LEFT_OUT or name.is_relative_to(KEPT_CACHE)
            if path.is_file() and is_wanted:
                archive.write(path, name)


def dump_postgres(url):
    """As plain statements, less psql's own commands, so that loading needs no program."""
    command = [Postgres.programs / "pg_dump", "--no-owner", "--no-privileges", "--rows-per-insert=1000", url]
    lines = subprocess.check_output(command).splitlines(keepends=True)
    with zipfile.ZipFile(FROZEN / "postgres.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        archive.writestr("dump.sql", b"".join(line for line in lines if not line.startswith(b"\\")))


main(Path(sys.argv[1]).resolve())
