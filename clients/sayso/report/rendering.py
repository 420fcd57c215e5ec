"""The templates, in which users' text is always escaped."""

from __future__ import annotations

import jinja2
from markupsafe import Markup

from sayso.report import wording
from sayso.report.terminal import printable

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("sayso.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)
_TEMPLATES.globals.update(wording=wording)


def render(template: str, **values: object) -> Markup:
    return Markup(_TEMPLATES.get_template(template).render(values))
