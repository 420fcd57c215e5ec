"""Renders Jinja templates. Users' text is always escaped."""

from __future__ import annotations

from functools import cache

import jinja2
from markupsafe import Markup

from sayso.report import wording
from sayso.report.escaping import printable


def render(package: str, template: str, **values: object) -> Markup:
    """Render a file of the package's `templates` folder. It may extend or include those of `sayso.report`."""
    return Markup(_environment(package).get_template(template).render(values, wording=wording))


@cache
def _environment(package: str) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(package), jinja2.PackageLoader(__package__)]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
