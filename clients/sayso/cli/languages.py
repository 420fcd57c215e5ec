"""`sayso languages`."""

from __future__ import annotations

from dataclasses import asdict

from sayso.cli import options
from sayso.cli.console import print_json
from sayso.report.escaping import printable


def languages(json: options.Json = False, servers: options.Servers = None) -> None:
    """List the languages that can be checked, and their neutral styles. The first style is the default."""
    with options.connect_for_checks(servers) as client:
        found = client.languages()
    for language in found:
        if json:
            print_json(asdict(language))
        else:
            print(printable(f"{language.code:<4}{language.name:<12}{'  '.join(language.neutral_styles)}"))
