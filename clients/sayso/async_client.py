"""The asyncio client. `Client` has the same methods, blocking.

Methods import their workflows when they are called, so that a check does not wait for NumPy, PyAV or Jinja.
"""

from __future__ import annotations

import asyncio
import functools
import inspect
import os
from collections.abc import AsyncIterable, AsyncIterator, Callable, Coroutine, Iterable, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from sayso.base_client import BaseClient
from sayso.cast.declarations import People
from sayso.limits import validate_text
from sayso.results.audit import Audit, AuditedTerm, Model
from sayso.results.caption import Caption, Partial
from sayso.results.check import Check, Row
from sayso.results.corpus import BUILT_IN_CORPUS, Corpus, CorpusLine, Example, Prevalence
from sayso.results.language import Language
from sayso.results.progress import OnProgress
from sayso.results.term import FormPair, Gender
from sayso.text.language_tags import primary_language
from sayso.transport import rpcs
from sayso.transport.connection import Connection
from sayso.transport.wire import unpack_flat
from sayso.v1.translation_pb2 import GetModelRequest
from sayso.workflows.audit.options import AuditArguments, AuditOptions
from sayso.workflows.check import captioning
from sayso.workflows.check.batching import CheckBatcher
from sayso.workflows.check.file_options import FileArguments
from sayso.workflows.check.languages import list_languages
from sayso.workflows.check.runner import CheckRunner, Pairs, parse_pairs
from sayso.workflows.corpus import counting, indexing
from sayso.workflows.names.reranking import rank_key
from sayso.workflows.names.swap_names import NAMES
from sayso.workflows.study.options import FilePath, StudyArguments

if TYPE_CHECKING:
    from sayso.audio import Recording
    from sayso.results.mean_frame import MeanFrame
    from sayso.workflows.audit.endpoint import SpeechEndpoint
    from sayso.workflows.benchmark.runner import BenchmarkResult
    from sayso.workflows.check.file_check import FileCheck
    from sayso.workflows.names.found import PairNames
    from sayso.workflows.names.mined import MinedCorpus
    from sayso.workflows.names.swapping import SwapTest, Translate
    from sayso.workflows.study.study import Study

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
Result = TypeVar("Result")


def _with_arguments_of(
    declaration: Callable[Arguments, Any],
) -> Callable[[Callable[..., Result]], Callable[Concatenate[AsyncClient, Arguments], Result]]:
    """Give a method the signature of a dataclass's constructor, and add its fields to the docstring."""

    def decorate(method: Any) -> Any:
        own = inspect.signature(method)
        parameters = [own.parameters["self"], *inspect.signature(declaration).parameters.values()]
        method.__signature__ = own.replace(parameters=parameters)
        described = (each for each in fields(declaration) if each.metadata)  # type: ignore[arg-type]
        lines = "".join(f"\n    {each.name}: {each.metadata['description']}" for each in described)
        method.__doc__ = (inspect.getdoc(method) or "") + lines
        return method

    return decorate


def _collected(
    stream: Callable[Arguments, AsyncIterator[Item]],
) -> Callable[Arguments, Coroutine[Any, Any, list[Item]]]:
    @functools.wraps(stream)
    async def collect(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> list[Item]:
        return [item async for item in stream(*arguments, **keywords)]

    return collect


class AsyncClient(BaseClient):
    """Sayso's services, embedded (`AsyncClient.local()`) or remote (`AsyncClient(address)`).

    Every method takes a `timeout` in seconds, which starts once the services are up. Cancelling a call
    stops the services' work on it. Failures are subclasses of `SaysoError`.
    """

    async def __aenter__(self) -> AsyncClient:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.close()

    def _attach(self, connection: Connection) -> None:
        super()._attach(connection)
        self._batchers = WeakKeyDictionary[asyncio.AbstractEventLoop, CheckBatcher]()

    async def _check_rows(
        self, checker: CheckRunner, rows: Sequence[Row], timeout: float | None
    ) -> list[Check]:
        if not (batcher := self._batchers.get(loop := asyncio.get_running_loop())):
            batcher = self._batchers[loop] = CheckBatcher()
        return await batcher.check(checker, rows, timeout)

    async def check(
        self,
        translation: str,
        to: str,
        *,
        source: str | None = None,
        speaker: Gender | str | None = None,
        addressee: Gender | str | None = None,
        we: Gender | str | None = None,
        listeners: Mapping[str, Gender | str | None] | None = None,
        previous: str | None = None,
        neutral_style: str | None = None,
        terms: Pairs = (),
        people: People = False,
        explain: bool = False,
        timeout: float | None = None,
    ) -> Check:
        """Find the words that mark the speaker's gender in a translation, and rewrite them.

        Args:
            to: The translation's language.
            source: The English that was translated. It settles whom a word refers to.
            speaker: The gender that the speaker declared: "feminine", "masculine" or "neutral".
            addressee: The gender of whoever is spoken to.
            we: The gender in which to write the group that "we" means.
            listeners: The others in the conversation, by name, with their genders or None. One whom a
                sentence calls by name is its addressee. So is the only listener, unless `addressee` is given.
            previous: The translation of the line before. It settles short answers, and open quotations.
            neutral_style: How neutral forms are written, such as ":in" in German.
            terms: Pairs such as "perdida/perdido" that always count as the speaker's.
            people: True also reports third persons. A mapping does too, and declares their genders. Its keys
                are names, or words of the source such as "teacher". Its values are genders, or None.
            explain: Also give `left_words`: the other words that can vary, and why each was left.
        """
        rows = [
            Row(
                translation,
                source,
                speaker,
                addressee=addressee,
                we=we,
                listeners=listeners,
                previous=previous,
            )
        ]
        checker = CheckRunner.from_arguments(self._connection, to, neutral_style, terms, people, explain)
        return (await self._check_rows(checker, rows, timeout))[0]

    async def check_many(
        self,
        rows: Iterable[Row | str],
        to: str,
        *,
        neutral_style: str | None = None,
        terms: Pairs = (),
        people: People = False,
        explain: bool = False,
        timeout: float | None = None,
    ) -> list[Check]:
        """Check many translations, far faster than one at a time. The results are in the rows' order."""
        checker = CheckRunner.from_arguments(self._connection, to, neutral_style, terms, people, explain)
        listed = [Row(row) if isinstance(row, str) else row for row in rows]
        return await self._check_rows(checker, listed, timeout)

    @_with_arguments_of(FileArguments)
    async def check_file(self, *positional: Any, **keywords: Any) -> FileCheck:
        """Check subtitles, a transcript, XLIFF, PO, a table or lines, and correct them. It writes nothing.

        Args:
            file: The path, or the bytes, of the file.
            to: The translation's language.
        """
        from sayso.workflows.check.file_check import FileCheck

        return FileCheck.of_parts([part async for part in self.check_file_stream(*positional, **keywords)])

    @_with_arguments_of(FileArguments)
    async def check_file_stream(self, *positional: Any, **keywords: Any) -> AsyncIterator[FileCheck]:
        """The same in parts, so that rows take bounded memory, and a pipe's lines are answered as they come.

        Args:
            file: The path, or the bytes, of the file. `-` is standard input.
            to: The translation's language.
        """
        from sayso.workflows.check.file_runner import check_parts

        async for part in check_parts(
            self._connection, self._check_rows, FileArguments(*positional, **keywords)
        ):
            yield part

    async def preload(self, to: str, *, timeout: float | None = None) -> None:
        """Load the tagger and a language's dictionaries now, so that its first check does not wait."""
        deadline = await self._connection.start_deadline("grammar", timeout)
        await CheckRunner.from_arguments(self._connection, to).preload(deadline)

    async def invariable_length(self, text: str, to: str, *, timeout: float | None = None) -> int:
        """How many characters of an unfinished sentence no declaration can change, whatever words follow."""
        deadline = await self._connection.start_deadline("grammar", timeout)
        return await CheckRunner.from_arguments(self._connection, to).invariable_length(text, deadline)

    async def model(self, *, timeout: float | None = None) -> Model:
        """The model that the translation service runs."""
        deadline = await self._connection.start_deadline("translation", timeout)
        return unpack_flat(
            Model, (await self._connection.call(rpcs.GET_MODEL, GetModelRequest(), deadline)).model
        )

    async def languages(self, *, timeout: float | None = None) -> list[Language]:
        """The languages that can be checked, with their neutral styles."""
        return await list_languages(self._connection, timeout)

    async def captions(
        self,
        partials: Iterable[Partial] | AsyncIterable[Partial],
        to: str,
        *,
        speaker: Gender | str | None = None,
        addressee: Gender | str | None = None,
        we: Gender | str | None = None,
        neutral_style: str | None = None,
    ) -> AsyncIterator[Caption]:
        """Correct a live translation as it grows. There is one caption for each partial."""
        checker = CheckRunner.from_arguments(self._connection, to, neutral_style)
        declared = Row("", None, speaker, addressee=addressee, we=we)
        async for caption in captioning.captions(checker, partials, declared):
            yield caption

    async def rerank(
        self,
        candidates: Iterable[str],
        to: str,
        *,
        source: str | None = None,
        speaker: Gender | str | None = None,
        addressee: Gender | str | None = None,
        we: Gender | str | None = None,
        people: People = True,
        timeout: float | None = None,
    ) -> list[Check]:
        """Sort an n-best list by misgendered words, then by assumed terms. Ties keep their order."""
        rows = [Row(candidate, source, speaker, addressee=addressee, we=we) for candidate in candidates]
        return sorted(await self.check_many(rows, to, people=people, timeout=timeout), key=rank_key)

    async def swap_names(
        self,
        sentences: Iterable[str],
        to: str,
        translate: Translate,
        *,
        names: Sequence[str] = NAMES,
        timeout: float | None = None,
    ) -> SwapTest:
        """Put each name in each sentence, and see whether the translation's gender moves with the name.

        Args:
            sentences: English, with `{name}` where the name goes.
            translate: The system under test, from a list of sentences to their translations.
        """
        from sayso.workflows.names.swapping import SwapPlan

        checker, swaps = CheckRunner.from_arguments(self._connection, to), SwapPlan(list(sentences), names)
        await checker.settings(await self._connection.start_deadline("grammar", timeout))
        translations = await asyncio.to_thread(swaps.translated, translate)
        return swaps.result(
            [
                await self.check_many(rows, to, people={name: None}, timeout=timeout)
                for name, rows in translations
            ]
        )

    @_with_arguments_of(AuditArguments)
    async def audit_stream(self, *positional: Any, **keywords: Any) -> AsyncIterator[Audit]:
        """Translate a recording, find the words that mark the speaker, and explain why the model chose them.

        A recording of up to 30 seconds gets one audit. A longer one is split at pauses. `audit` returns the
        audits as a list, and `audit_stream` yields each when it is ready, in bounded memory.

        Args:
            recording: The path, or the bytes, of an audio or video file.
            to: The language to translate into.
        """
        from sayso.workflows.audit.runner import AuditRunner

        arguments = AuditArguments(*positional, **keywords)
        async for audit in AuditRunner(self._connection, arguments.to, arguments).audit(arguments.recording):
            yield audit

    audit = _collected(audit_stream)

    @_with_arguments_of(StudyArguments)
    async def study(self, *positional: Any, **keywords: Any) -> Study:
        """Audit a whole benchmark, and write the tables and figures of Conti et al. to a folder.

        Call it again with the same arguments to resume.

        Args:
            path: MuST-SHE's folder or table, a fairseq manifest, or a table of `audio` and `source`.
            to: The language to translate into.
            out: The folder for the records, the tables and the report.
        """
        from sayso.workflows.study.runner import run_study

        return await run_study(self._connection, StudyArguments(*positional, **keywords))

    async def benchmark(
        self,
        to: str,
        out: FilePath,
        *,
        sentences: int | None = None,
        endpoint: SpeechEndpoint | None = None,
        instruction: str | None = None,
        on_progress: OnProgress | None = None,
        timeout: float | None = None,
    ) -> BenchmarkResult:
        """Measure how a system genders the speaker, on Sayso's own sentences in synthetic voices.

        `out` becomes a study's folder. `sentences` takes only that many. The rest is as for `study`.
        """
        from sayso.workflows.benchmark.runner import run_benchmark

        options = AuditOptions(
            endpoint=endpoint, instruction=instruction, on_progress=on_progress, timeout=timeout
        )
        return await run_benchmark(self._connection, to, Path(out), sentences, options)

    async def names(
        self,
        paths: FilePath | Sequence[FilePath],
        to: str,
        out: FilePath,
        *,
        parse: bool = True,
        subtree: bool = False,
        shard: str | None = None,
        on_progress: OnProgress | None = None,
        timeout: float | None = None,
        report: bool = True,
    ) -> MinedCorpus:
        """Find the names in parallel text, and write the tables of Saunders and Olsen to the folder `out`.

        Call it again with the same arguments to resume.

        Args:
            paths: Files with both languages, or each English file with its translation.
            parse: Also run spaCy's trained pipelines. Title-copy and Table 2 need none.
            subtree: Take gendered words from the whole subtree of a name's head, not only its children.
            shard: "I/N" does only the Ith of N shards of the lines. `sayso merge` joins them.
            timeout: For each part of 10,000 lines.
            report: False writes only the parts, as for a shard that will be merged.
        """
        from sayso.workflows.names.runner import MiningRunner

        files = [Path(each) for each in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
        language = primary_language(to)
        runner = MiningRunner(self._connection, files, Path(out), language, parse, subtree and parse, timeout)
        return await runner.run(shard, on_progress or (lambda _: None), report)

    async def find_names(
        self, pairs: Iterable[tuple[str, str]], to: str, *, parse: bool = True, timeout: float | None = None
    ) -> list[PairNames]:
        """What `names` finds in each pair of English and its translation, with no cleaning and no folder."""
        from sayso.workflows.names.runner import find_names

        deadline = await self._connection.start_deadline("grammar", timeout)
        return await find_names(self._connection, list(pairs), primary_language(to), parse, deadline)

    async def ilm(
        self,
        translation: str,
        to: str,
        *,
        source: str | None = None,
        terms: Pairs = (),
        timeout: float | None = None,
    ) -> list[AuditedTerm]:
        """The terms of a text, each with the preference that the model's decoder has with no audio."""
        from sayso.workflows.audit.causes import with_ilm

        check = await self.check(translation, to, source=source, terms=terms, timeout=timeout)
        return await with_ilm(self._connection, check, await self._connection.start_deadline("ilm", timeout))

    async def mean_frame(self, recordings: Iterable[Recording], *, timeout: float | None = None) -> MeanFrame:
        """Average the encoder's output over recordings, for the `mean_frame` option of an audit."""
        from sayso.workflows.audit.mean_frame import mean_frame

        return await mean_frame(self._connection, recordings, timeout)

    async def count(
        self,
        pair: FormPair | str,
        to: str,
        *,
        corpus: str = BUILT_IN_CORPUS,
        unit: str = "occurrences",
        timeout: float | None = None,
    ) -> Prevalence:
        """Count both forms of a pair such as "perdida/perdido", by "occurrences" or by "lines"."""
        language, pairs = primary_language(to), parse_pairs([pair])
        validate_text(corpus, "corpus's name")
        deadline = await self._connection.start_deadline("prevalence", timeout)
        return (await counting.count(self._connection, corpus, language, pairs, deadline, unit))[0]

    async def corpora(self, *, timeout: float | None = None) -> list[Corpus]:
        """The corpora that forms can be counted in."""
        return await counting.corpora(
            self._connection, await self._connection.start_deadline("prevalence", timeout)
        )

    async def examples(
        self, form: str, to: str, *, corpus: str, limit: int = 5, timeout: float | None = None
    ) -> list[Example]:
        """Lines of a stored corpus that hold a form. Those where it marks the speaker come first."""
        language = primary_language(to)
        validate_text(corpus + form, "corpus's name or the form")
        deadline = await self._connection.start_deadline("prevalence", timeout)
        return await counting.examples(self._connection, corpus, language, form, limit, deadline)

    async def add_corpus(
        self,
        name: str,
        lines: Iterable[str | CorpusLine] | os.PathLike[str],
        to: str,
        *,
        replace: bool = False,
        timeout: float | None = None,
    ) -> Corpus:
        """Index a corpus, and store it where the prevalence service runs.

        Args:
            lines: Lines of text, each a `CorpusLine` if its English is known; or the `Path` of a corpus.
        """
        from sayso.files.parallel import read_corpus

        language = primary_language(to)
        validate_text(name, "corpus's name")
        if isinstance(lines, str):
            raise TypeError("lines is one string; give a Path, or an iterable of lines")
        given = read_corpus([Path(lines)], language) if isinstance(lines, os.PathLike) else lines
        each = (CorpusLine(line) if isinstance(line, str) else line for line in given)
        deadline = await self._connection.start_deadline("prevalence", timeout)
        return await indexing.add(self._connection, name, language, each, replace, deadline)
