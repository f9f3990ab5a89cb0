"""Scratch PostgreSQL databases: on the server of DATABASE_URL, or else in a cluster of their own."""

import os
import uuid
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg

from harness import server


def configured_url():
    url = os.environ.get("DATABASE_URL", "")
    return url if url.startswith("postgres") else ""


@contextmanager
def cluster():
    """The URL of a new cluster."""
    with server.postgres() as running:
        yield running.new_database()


@contextmanager
def database(server_url):
    """The URL of an empty database, which is dropped afterwards."""
    name = f"released_{uuid.uuid4().hex}"
    execute(server_url, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        execute(server_url, f"DROP DATABASE {name} WITH (FORCE)")


def execute(url, statements):
    with psycopg.connect(url, autocommit=True, client_encoding="UTF8") as connection:
        connection.execute(statements)
