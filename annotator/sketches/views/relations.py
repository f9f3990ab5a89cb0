"""How relations are headed on pages."""

from typing import Any
from urllib.parse import urlencode

from django.utils.translation import gettext_lazy as _

from annotator.sketches.tags import GLOSSES

WORD_CLASSES = {"noun": _("noun"), "verb": _("verb"), "adjective": _("adjective"), "adverb": _("adverb")}


def heading(relation: str, lemma: str, word_class: str = "") -> dict[str, Any]:
    """Its title, its name in the grammar if that is another, and the query that leads to its collocates' lines."""
    query = urlencode({"lemma": lemma, "relation": relation} | ({"word_class": word_class} if word_class else {}))
    return {
        "relation": relation,
        "query": query,
        "title": GLOSSES.get(relation, relation.replace("%w", lemma)),
        "code": relation if relation in GLOSSES else "",
    }
