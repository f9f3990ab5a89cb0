"""Real servers, workers and databases on free ports, for tests and benchmarks."""

import http.client
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


@dataclass
class Server:
    url: str
    token: str
    environment: dict
    process: subprocess.Popen

    def call(self, path, body=None, content_type="application/json", token=None):
        """(status, text) of a GET, or of a POST if there is a body."""
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        connection = http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=120)
        headers = {"Authorization": f"Token {token or self.token}", "Content-Type": content_type}
        try:
            connection.request("GET" if data is None else "POST", path, data, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def json(self, path, body=None, token=None):
        status, text = self.call(path, body, token=token)
        assert status < 300, (path, status, text)
        return json.loads(text)

    def upload(self, path, name, content, /, token=None, **fields):
        """(status, text) of a form with one file."""
        return self.call(path, *multipart(name, content, **fields), token=token)


def multipart(name, content, /, **fields):
    """A form's body and its content type."""
    parts = [(f'"{field}"', str(value).encode()) for field, value in fields.items()]
    parts.append((f'"file"; filename="{name}"', content))
    body = b"".join(
        b"--=part=\r\nContent-Disposition: form-data; name=%b\r\n\r\n%b\r\n" % (field.encode(), value)
        for field, value in parts
    )
    return body + b"--=part=--\r\n", 'multipart/form-data; boundary="=part="'


def command(environment, *arguments):
    try:
        ended = subprocess.run(
            [*MANAGE, *arguments], env=environment, check=True, capture_output=True, encoding="utf-8"
        )
        return ended.stdout
    except subprocess.CalledProcessError as error:
        error.add_note(error.stderr)
        raise


def script(environment, code):
    """Run Python in the installation, and return what it prints."""
    return command(environment, "shell", "--no-imports", "--command", code)


def make_admin(environment, name="admin", password="a long test password"):
    """Migrate, make a superuser, and return their token."""
    code = f"""
from django.contrib.auth.models import User
from annotator.accounts import tokens
from annotator.operations import database
database.migrate()
print(tokens.issue(User.objects.create_superuser({name!r}, password={password!r})))
"""
    return script(environment, code).strip()


def eventually(condition, seconds=120):
    """Wait until a condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(environment, token="", port=0, program=MANAGE, options=()):
    arguments = [*program, "serve", "--no-browser", "--port", str(port), *options]
    with subprocess.Popen(arguments, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield Server(re.search(r"http://[\d.:]+", process.stdout.readline())[0], token, environment, process)
        finally:
            process.terminate()


@contextmanager
def installation(**variables):
    """The environment of a new data folder. It uses SQLite unless DATABASE_URL is among `variables`."""
    home = tempfile.mkdtemp()
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
    try:
        yield inherited | {"SAMESENSE_HOME": home, "DATABASE_URL": ""} | variables
    finally:
        shutil.rmtree(home, ignore_errors=True)  # A server's children may hold files for a moment more.


@contextmanager
def fresh_server(**variables):
    """A server of a new installation with one admin."""
    with installation(**variables) as environment, serving(environment, make_admin(environment)) as server:
        yield server


class Postgres:
    """A PostgreSQL cluster of its own in an empty folder, so that it can be stopped and filled up."""

    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    programs = next((Path(path).resolve().parent for path in found if path and os.name == "posix"), None)

    def __init__(self, folder, fsync):
        self.folder, self.port, self.databases = Path(folder), free_port(), 0
        self.fsync = "on" if fsync else "off"
        self.user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self.user:
            shutil.chown(folder, self.user)
        self.run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync")

    def run(self, program, *arguments):
        environment = os.environ | {"PGDATA": "data", "PGHOST": "127.0.0.1", "PGPORT": str(self.port)}
        options = {"cwd": self.folder, "user": self.user, "env": environment | {"PGUSER": "postgres"}}
        subprocess.run([self.programs / program, *arguments], check=True, stdout=subprocess.DEVNULL, **options)

    def start(self):
        self.run("pg_ctl", "start", "--log=log", f"--options=-k '' -c fsync={self.fsync}")

    def crash(self):
        self.run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self):
        """Its URL."""
        self.databases += 1
        self.run("createdb", f"samesense{self.databases}")
        return f"postgres://postgres@127.0.0.1:{self.port}/samesense{self.databases}"


@contextmanager
def postgres(within=None, fsync=False):
    """Without `fsync` it outlives its own crash, though not the machine's. Timings need `fsync`."""
    with tempfile.TemporaryDirectory(dir=within) as folder:
        cluster = Postgres(folder, fsync)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.crash()


@contextmanager
def installation_on(postgresql):
    """A new installation without a language model, on SQLite or on a cluster of its own."""
    with ExitStack() as stack:
        url = stack.enter_context(postgres(fsync=True)).new_database() if postgresql else ""
        yield stack.enter_context(installation(DATABASE_URL=url, SAMESENSE_ENCODER="off"))


class Process:
    """One that a supervisor would start again."""

    def __init__(self, environment: dict[str, str], *arguments: str) -> None:
        self.start = lambda: subprocess.Popen([*MANAGE, *arguments], env=environment, stdout=subprocess.DEVNULL)
        self.running = self.start()

    def close(self) -> None:
        self.running.kill()
        self.running.wait()

    def kill_and_start(self) -> None:
        self.close()
        self.running = self.start()
