"""Each way of opening the frozen data gets one server.

The stages change its data, so each stage's fixture asks for the one before. Tests only compare what the stages saw,
and so may run in any order, or alone.
"""

import zipfile
from contextlib import ExitStack
from dataclasses import dataclass

import pytest

from harness.server import Postgres

from . import postgres
from .client import Client
from .comparing import recorded
from .installation import FROZEN, Installation

WAYS = ("folder-sqlite", "backup-sqlite", "folder-postgres", "backup-postgres")


@dataclass
class Opened:
    installation: Installation
    admin: Client
    annotator: Client
    """Signed in with the frozen password."""


@pytest.fixture(scope="module")
def postgres_server():
    if postgres.configured_url():
        yield postgres.configured_url()
    elif Postgres.programs:
        with postgres.cluster() as url:
            yield url
    else:
        pytest.skip("PostgreSQL's initdb is not installed")


@pytest.fixture(scope="module", params=WAYS)
def opened(request, tmp_path_factory):
    """A data folder keeps its token. A backup need not."""
    is_backup = request.param.startswith("backup")
    installation = Installation(tmp_path_factory.mktemp("home"))
    with ExitStack() as stack:
        if request.param.endswith("postgres"):
            server = request.getfixturevalue("postgres_server")
            installation.database_url = stack.enter_context(postgres.database(server))
        if is_backup:
            installation.run("restore", FROZEN / "backup.zip")
        else:
            _put_in_place(installation)
        address = stack.enter_context(installation.serving())
        token = installation.new_token("admin") if is_backup else recorded("token")
        annotator = Client(address)
        annotator.sign_in("first")
        yield Opened(installation, Client(address, token), annotator)


def _put_in_place(installation):
    """As the release left it, so that starting is an upgrade."""
    installation.unpack_data_folder()
    if installation.database_url:
        (installation.home / "samesense.sqlite3").unlink()
        with zipfile.ZipFile(FROZEN / "postgres.zip") as archive:
            postgres.execute(installation.database_url, archive.read("dump.sql"))
