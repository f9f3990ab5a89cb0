from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import pre_migrate


class Annotator(AppConfig):
    name = "annotator"

    def ready(self) -> None:
        from annotator.operations import database

        pre_migrate.connect(database.before_migrating, self)
        connection_created.connect(database.set_planning)
