"""A language and a choice of form that any model can be asked about."""

from sayso.results.term import FormPair
from sayso_services.models.hypothesis import Contrast, Hypothesis


def language_of(model):
    return "es" if "es" in (model.languages or ["es"]) else min(model.languages)


def choice_of(model):
    return Hypothesis("Estoy cansada.", language_of(model)), [Contrast(6, FormPair("cansada", "cansado"))]
