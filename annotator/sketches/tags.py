"""The ready grammars' relations in a lexicographer's words."""

from typing import Any

from django import template
from django.utils.translation import gettext_lazy as _

register = template.Library()

GLOSSES = {
    "a_modifier": _("its adjectives"),
    "modifies": _("nouns it describes"),
    "n_modifier": _("nouns that narrow it"),
    "n_modifies": _("nouns it narrows"),
    "num_modifier": _("its numerals"),
    "modifier": _("its adverbs"),
    "adv_modifies": _("words it modifies"),
    "has_obj": _("its objects"),
    "is_obj_of": _("verbs with it as object"),
    "has_subj": _("its subjects"),
    "is_subj_of": _("verbs with it as subject"),
    "be_adj": _("what it is like"),
    "subj_be": _("what is like this"),
    "be_noun": _("what it is"),
    "subj_be_noun": _("what is one"),
    "gen_1": _("its genitives"),
    "gen_2": _("nouns with it as genitive"),
    "possessor": _("its owners"),
    "possessed": _("what it owns"),
    "prec_prep": _("prepositions before it"),
    "post_prep": _("prepositions after it"),
    "pp_obj": _("nouns after its prepositions"),
    "pp_obj_of": _("verbs with it after a preposition"),
    "has_inf": _("its infinitives"),
    "inf_of": _("words with it as infinitive"),
    "coord": _("and, or"),
    "and_other1": _("it and other …"),
    "and_other2": _("… and other of it"),
}


@register.filter
def glossed(relation: str) -> Any:
    """A relation of a project's own grammar keeps its name."""
    return GLOSSES.get(relation, relation)
