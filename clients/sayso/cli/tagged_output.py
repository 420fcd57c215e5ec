"""The files that `sayso tag` and `sayso augment` write."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

from typer import Option

from sayso.cli.console import print_json
from sayso.cli.progress import counted
from sayso.errors import InputError
from sayso.files.manifest import Manifest
from sayso.files.outputs import Output, job_of, refuse_inputs
from sayso.workflows.names.tagging import Example, output_paths, write_tagged

Prefix = Annotated[
    Path,
    Option(
        "--out", metavar="PREFIX", help="Write PREFIX.en and PREFIX.LANGUAGE, and for a manifest PREFIX.tsv."
    ),
]


class TaggedOutput:
    def __init__(self, command: str, paths: Sequence[Path], prefix: Path, language: str, force: bool) -> None:
        self.manifest = Manifest.among(paths)
        written = output_paths(prefix, language, self.manifest)
        if prefix.resolve() in (path.resolve() for path in paths if not path.is_dir()):
            raise InputError(f"--out {prefix} would overwrite the corpus; choose another prefix")
        refuse_inputs(written, paths)
        self._outputs = [Output(path, [job_of(command, *paths)], force) for path in written]
        for output in self._outputs:
            output.refuse_loss()

    def write(self, examples: Iterable[Example], names: Sequence[str], as_json: bool) -> None:
        """Then prints how many lines have each of `names`."""
        written = write_tagged(counted(examples, "lines"), self._outputs, self.manifest)
        counts = {name: written[name] for name in names}
        print_json(counts) if as_json else print(", ".join(f"{n:,} {name}" for name, n in counts.items()))
