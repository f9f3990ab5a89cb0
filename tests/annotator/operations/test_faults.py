"""Each fault gives a plain message and loses nothing."""

import contextlib
import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from annotator.judging import judging
from harness import api_annotators, busy_server, random_kills, server
from harness.people import PASSWORD, browser_of
from wsd.division.questions import Options

LINES = b"left\tkwic\tright\n" + b"the rusty\tkey\tturned\n" * 20
PLANNING = """
from django.db import connection
with connection.cursor() as cursor:
    cursor.execute("SELECT current_setting('jit'), current_setting('cursor_tuple_fraction')")
    print(*cursor.fetchone())
"""
SIGN_IN = """
from django.contrib.auth.models import User
from harness.people import browser_of
print(browser_of(User.objects.get(pk=1)).session.session_key)
"""


@contextlib.contextmanager
def at_work(environment, annotators=1):
    token = server.make_admin(environment)
    people = api_annotators.gather(environment, annotators, lines=2000)
    with server.serving(environment, token) as running:
        yield running, people
        api_annotators.audit(environment, people)


def send_and_hang_up(to, path, token, body, content_type="application/json", share=1):
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Token {token}\r\n"
    head += f"Content-Type: {content_type}\r\nContent-Length: {len(body)}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", int(to.url.rpartition(":")[2]))) as connection:
        connection.sendall(head.encode() + body[: int(len(body) * share)])


def test_two_tabs_and_dropped_connections_save_each_answer_once(environment):
    with at_work(environment) as (running, (one,)), ThreadPoolExecutor() as tabs:

        def post(reply):
            status, text = running.call(one.path + "answers/", reply, token=one.token)
            return status, json.loads(text)

        for verdicts in [("same", "different"), ("different", "different")] * 5:
            question = one.send(running, "next/")["id"]
            replies = dict(tabs.map(post, [{"question": question, "verdict": it} for it in verdicts]))
            one.answered[replies[201]["id"]] = question
            if len(set(verdicts)) == 1:
                assert replies[200] == replies[201]
            else:
                assert "another tab" in replies[409]["detail"]
                assert replies[409]["next"] == replies[201]["next"]

        for share in (0.5, 1):
            reply = api_annotators.reply_to(one.send(running, "next/"))
            send_and_hang_up(running, one.path + "answers/", one.token, json.dumps(reply).encode(), share=share)
            one.answered[one.send(running, "answers/", reply)["id"]] = reply["question"]
        form = server.multipart("lines.tsv", LINES, lemma="key", language="en")
        send_and_hang_up(running, "/api/studies/", one.token, *form, share=0.9)
        assert running.json("/api/studies/")["count"] == 1


def test_an_answer_sent_after_the_sign_in_expired_is_saved_once_after_a_new_one(division, annotator):
    browser, question = browser_of(annotator), judging.ask(division, annotator, Options("pairs")).question

    def send():
        reply = {"question": question.pk, "verdict": "same"}
        return browser.post(f"/divisions/{division.pk}/pairs/", reply, headers={"HX-Request": "true"}).status_code

    Session.objects.update(expire_date=timezone.now())
    assert (send(), division.answers.count()) == (401, 0)
    browser.post("/sign-in/", {"username": "annotator", "password": PASSWORD})
    assert (send(), send(), division.answers.count()) == (200, 200, 1)


def test_postgresql_plans_for_all_rows_and_compiles_no_query(cluster):
    with server.installation(DATABASE_URL=cluster.new_database()) as environment:
        assert server.script(environment, PLANNING).split() == ["off", "1"]


def test_work_goes_on_after_postgresql_crashes_and_restarts(cluster):
    with server.installation(DATABASE_URL=cluster.new_database()) as it, at_work(it, 4) as (running, people):
        session = {"Cookie": f"samesense_session={server.script(it, SIGN_IN).strip()}"}
        with api_annotators.working(people, running, 0.05):
            server.eventually(lambda: api_annotators.answered(people) > 10 and running.call("/api/health/")[0] == 200)
            cluster.crash()
            try:
                server.eventually(lambda: all(one.failures for one in people))
                assert json.loads(running.call("/api/health/")[1])["database"] is False
                with pytest.raises(HTTPError, match="503") as page:
                    urlopen(Request(running.url, headers=session))
                assert "The database does not answer" in page.value.read().decode()
            finally:
                cluster.start()
            before = api_annotators.answered(people)
            server.eventually(lambda: api_annotators.answered(people) > before + 10)
        assert all("The database does not answer" in text for one in people for text in one.failures)
        study = json.loads(running.upload("/api/studies/", "lines.tsv", LINES, lemma="key", language="en")[1])
        server.eventually(lambda: running.json(f"/api/studies/{study['id']}/")["state"] == "ready")


def fill(path):
    with contextlib.suppress(OSError), path.open("ab", buffering=0) as file:
        while True:
            file.write(bytes(1 << 16))


@pytest.mark.posix("mounts a disk")
def test_a_full_disk_is_named_and_work_goes_on_once_there_is_room(small_disk, on_postgres):
    with contextlib.ExitStack() as stack:
        url = stack.enter_context(server.postgres(small_disk)).new_database() if on_postgres else ""
        it = stack.enter_context(server.installation(SAMESENSE_HOME=str(small_disk / "home"), DATABASE_URL=url))
        running, people = stack.enter_context(at_work(it, 4))
        with api_annotators.working(people, running, 0.01):
            server.eventually(lambda: api_annotators.answered(people) > 10)
            server.eventually(lambda: fill(small_disk / "filler") or any(one.failures for one in people))
            for size in (200, 2000, 20_000):  # In memory, in waitress's temporary file, and refused unread.
                status, text = running.upload("/api/studies/", "a.tsv", LINES * size, lemma="key", language="en")
                assert (status, "disk is full" in text) == (503, True), (size, text)
            with pytest.raises(subprocess.CalledProcessError) as backup:
                server.command(it, "backup", small_disk / "backup")
            assert "disk is full" in backup.value.stderr
            assert not list(small_disk.glob("*backup*"))
            (small_disk / "filler").unlink()
            before = api_annotators.answered(people)
            server.eventually(lambda: api_annotators.answered(people) > before + 10)
        assert all("disk is full" in text for one in people for text in one.failures)
        assert running.json("/api/studies/")["count"] == 1


def test_a_few_random_kills_lose_and_double_nothing(environment):
    assert "none lost or doubled" in random_kills.run(environment, kills=3)


def test_a_small_crowd_works_through_an_import_and_a_backup(environment, capsys):
    busy_server.run(environment, annotators=5, tokens=20_000, corpora=1, lines=600)
    assert capsys.readouterr().out.count("no error") == 4
