"""Tagging a corpus with every finished word."""

from collections.abc import Callable
from dataclasses import astuple

from django.contrib.auth.models import User
from django.db.models import Max
from django.urls import reverse
from filelock import FileLock

from annotator.core import access, jobs
from annotator.core.processes import lock_path
from annotator.corpora import corpora, ledgers, proposed
from annotator.models.corpora import Corpus
from annotator.models.divisions import Answer
from annotator.models.jobs import Job
from annotator.models.projects import Role
from annotator.models.tagging import CorpusTagging
from annotator.tagging import words
from annotator.tagging.words import Scope, Word
from wsd.corpus import proposals
from wsd.messages import InputError, Message, Progress
from wsd.tagging import corpus as passes

FOUND = 0.05
FITTED = 0.15
"""The share of the work that is reported done once the hits are found, and once the words have their models."""


def start(corpus: Corpus, user: User) -> Job:
    title = Message("Tagging {name}", name=corpus.name)
    return start_once(run, title, corpus, user, "tagging")


def start_once(task: jobs.Task, title: Message, corpus: Corpus, user: User, page: str) -> Job:
    """Work on all words, behind people's own studies. Asked for twice, it is the same job."""
    access.require(user, corpus.project_id, Role.REVIEWER)
    if not words.divisions(words.studies(corpus.project_id, corpus.language)).exists():
        raise no_words(corpus.language)
    with FileLock(lock_path(f"starting-{corpus.pk}")):
        last = jobs.latest(task, corpus_id=corpus.pk)
        if last and last.is_open:
            return last
        link = reverse(page, args=[corpus.pk])
        return jobs.start(task, title, corpus.project, user, lane=Job.Lane.BATCH, link=link, corpus_id=corpus.pk)


def no_words(language: str) -> InputError:
    return InputError(
        "No word in the language “{language}” has senses yet. Divide one, and publish it if several people did.",
        language=language,
    )


def unfinished(task: jobs.Task, corpus: Corpus) -> Job | None:
    """The work under way, or that failed."""
    job = jobs.latest(task, corpus_id=corpus.pk)
    return job if job and job.state != Job.State.DONE else None


@jobs.task("tag-corpus", steps_aside=True)
def run(progress: Progress, corpus_id: int) -> Message:
    """Only the hits that have no current proposal are read, so it also takes up work that was cut short."""
    corpus = Corpus.objects.get(pk=corpus_id)
    corpora.require_present(corpus)
    index = corpora.index(corpus)
    with words.pass_lock(corpus.project_id):
        last_answer = Answer.objects.aggregate(last=Max("pk"))["last"] or 0
        found = words.of(words.studies(corpus.project_id, corpus.language))
        scopes = words.scopes(corpus, index, found)
        listed = [_listed(word, scopes[word.study.pk]) for word in found]
        laid_out = proposals.lay_out(
            proposed.root(corpus), len(index), listed, lambda it: scopes[it.study].hits(index), part(progress, 0, FOUND)
        )
        ledgers.catch_up(corpus)
        waiting = [word for word in found if laid_out.lacks_senses(word.study.pk)]
        words.fit_models(waiting, part(progress, FOUND, FITTED))
        words.drop_earlier_models(waiting)
        encoder = found[0].encoder if found else ""
        count = passes.tag(index, laid_out, words.models_folder(), encoder, part(progress, FITTED, 1))
        about = {"folder": laid_out.folder.name, "encoder": encoder, "last_answer": last_answer}
        CorpusTagging.objects.update_or_create(corpus=corpus, defaults=about)
    return Message(
        "Words: {words}. Hits: {hits}, of which newly tagged: {count}.",
        words=len(found),
        hits=len(laid_out.positions),
        count=count,
    )


def part(progress: Progress, low: float, high: float) -> Callable[[float], None]:
    return lambda share: progress(low + (high - low) * share)


def _listed(word: Word, scope: Scope) -> proposals.Word:
    """A token goes to the headword of the most words, then to a published study, then to one of this corpus."""
    is_published = word.study.published_id is not None
    rank = 4 * len(scope.lemma.split()) + 2 * is_published + scope.is_own
    return proposals.Word(word.study.pk, word.digest, words.digest(*astuple(scope)), rank, word.taught, word.patterns)
