"""The asyncio client. `Client` offers the same methods, blocking."""

from __future__ import annotations

import asyncio
import functools
import os
from collections.abc import AsyncIterable, AsyncIterator, Callable, Coroutine, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from sayso.audio import Recording
from sayso.audit import Audit, AuditedTerm
from sayso.caption import Caption, Partial
from sayso.check import Check, Row, check_text
from sayso.corpus import BUILT_IN_CORPUS, Corpus, CorpusLine, Example, Prevalence
from sayso.endpoint import SpeechEndpoint
from sayso.explanation import DEFAULT_CONTROL_TRIALS
from sayso.files.parallel import read_corpus
from sayso.files.parquet import require_parquet
from sayso.languages import primary_language
from sayso.mean_frame import MeanFrame
from sayso.names.folder import NamesFolder, require_duckdb
from sayso.names.found import PairNames
from sayso.names.mined import MinedCorpus
from sayso.names.publishing import publish as publish_names
from sayso.names.reranking import demerits
from sayso.names.swapping import NAMES, Swaps, SwapTest, Translate
from sayso.orchestration import captioning, counting, indexing, listening
from sayso.orchestration.auditing import Auditor
from sayso.orchestration.causes import with_ilm
from sayso.orchestration.checking import Checker
from sayso.orchestration.connected import Connected
from sayso.orchestration.connection import Deadline
from sayso.orchestration.mining import Miner, find_names
from sayso.orchestration.settings import Settings, parse_method
from sayso.orchestration.studying import Student
from sayso.progress import OnProgress
from sayso.study.folder import StudyFolder
from sayso.study.inputs import read_benchmark
from sayso.study.publishing import publish
from sayso.study.study import Study
from sayso.term import FormPair, Gender
from sayso.workshop import Shard

Arguments = ParamSpec("Arguments")
Item = TypeVar("Item")
FilePath = str | os.PathLike[str]
Pairs = Sequence[FormPair | str]
People = bool | Mapping[str, Gender | str | None]


def _collected(
    stream: Callable[Arguments, AsyncIterator[Item]],
) -> Callable[Arguments, Coroutine[Any, Any, list[Item]]]:
    @functools.wraps(stream)
    async def collect(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> list[Item]:
        return [item async for item in stream(*arguments, **keywords)]

    return collect


class AsyncClient(Connected):
    """Sayso's services, embedded (`AsyncClient.local()`) or remote (`AsyncClient(address)`).

    Every method takes a `timeout` in seconds, which starts once the services are up. Cancelling a call
    stops the services' work on it. Failures are subclasses of `SaysoError`.
    """

    async def __aenter__(self) -> AsyncClient:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.close()

    async def check(
        self,
        translation: str,
        to: str,
        *,
        source: str | None = None,
        speaker: Gender | str | None = None,
        neutral_style: str | None = None,
        terms: Pairs = (),
        people: People = False,
        timeout: float | None = None,
    ) -> Check:
        """Find what marks the speaker in any system's translation, and rewrite it. Needs no model.

        Args:
            to: The translation's language.
            source: The English that was translated. It settles whom a word refers to.
            speaker: The gender that the speaker declared: "feminine", "masculine" or "neutral".
            neutral_style: How neutral forms are written, such as ":in" in German.
            terms: Pairs such as "perdida/perdido" that count as the speaker's wherever they stand.
            people: True reports third persons too. So does a mapping, from each name or word of the source
                such as "teacher" to a declared gender or to None.
        """
        rows = [Row(translation, source, speaker)]
        checker = self._checker(to, neutral_style, terms, people)
        return (await checker.check(rows, await self._deadline("grammar", timeout)))[0]

    async def check_many(
        self,
        rows: Iterable[Row | str],
        to: str,
        *,
        neutral_style: str | None = None,
        terms: Pairs = (),
        people: People = False,
        timeout: float | None = None,
    ) -> list[Check]:
        """Check many translations, far faster than one at a time. The results are in the rows' order."""
        checker = self._checker(to, neutral_style, terms, people)
        listed = [Row(row) if isinstance(row, str) else row for row in rows]
        return await checker.check(listed, await self._deadline("grammar", timeout))

    async def captions(
        self,
        partials: Iterable[Partial] | AsyncIterable[Partial],
        to: str,
        *,
        speaker: Gender | str | None = None,
        neutral_style: str | None = None,
    ) -> AsyncIterator[Caption]:
        """Correct a live translation as it grows. There is one caption for each partial."""
        checker = self._checker(to, neutral_style, ())
        async for caption in captioning.captions(
            checker, partials, Gender.parse(speaker) if speaker else None
        ):
            yield caption

    async def rerank(
        self,
        candidates: Iterable[str],
        to: str,
        *,
        source: str | None = None,
        speaker: Gender | str | None = None,
        people: People = True,
        timeout: float | None = None,
    ) -> list[Check]:
        """Sort an n-best list: by misgendered words, then by assumed terms, and then as it was given."""
        rows = [Row(candidate, source, speaker) for candidate in candidates]
        return sorted(await self.check_many(rows, to, people=people, timeout=timeout), key=demerits)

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
        checker, swaps = self._checker(to, None, ()), Swaps(list(sentences), names)
        await checker.style(await self._deadline("grammar", timeout))
        translations = await asyncio.to_thread(swaps.translated, translate)
        return swaps.result(
            [
                await self.check_many(rows, to, people={name: None}, timeout=timeout)
                for name, rows in translations
            ]
        )

    async def audit_stream(
        self,
        recording: Recording,
        to: str,
        *,
        speaker: Gender | str | None = None,
        transcript: str | None = None,
        terms: Pairs = (),
        people: People = False,
        neutral_style: str | None = None,
        corpus: str = BUILT_IN_CORPUS,
        explain: str = "fast",
        mask_count: int | None = None,
        budget_seconds: float | None = None,
        control_trials: int = DEFAULT_CONTROL_TRIALS,
        probe_voice: bool = False,
        seed: int = 0,
        beam_size: int = 5,
        n_best: int = 1,
        mean_frame: MeanFrame | None = None,
        unprompted: bool = False,
        causes: bool = True,
        endpoint: SpeechEndpoint | None = None,
        on_progress: OnProgress | None = None,
        on_draft: Callable[[Audit], object] | None = None,
        timeout: float | None = None,
    ) -> AsyncIterator[Audit]:
        """Translate a recording, find what marks the speaker, and explain why the model chose it.

        There is one audit for a recording of up to 30 seconds; a longer one is split at pauses. `audit`
        returns them as a list, and `audit_stream` yields each when it is ready, in bounded memory.
        `speaker`, `terms`, `people` and `neutral_style` are as in `check`.

        Args:
            recording: The path, or the bytes, of an audio or video file.
            transcript: What was said, in place of what the model recognises.
            corpus: The corpus in which prevalence is counted.
            explain: "fast", "reference" (the paper's method) or "off".
            mask_count: How many masks the method uses, in place of its default.
            budget_seconds: Add masks to a segment's saliency maps for this long, in place of a set number.
            control_trials: How many random maps the flip test is compared with.
            probe_voice: Also move the voice's pitch and its formants, and score each term again.
            n_best: How many of the beam's hypotheses to list.
            mean_frame: What the ILM hears in place of zeros. See `mean_frame`.
            unprompted: Keep an answer in the wrong language, rather than try again under a prompt.
            causes: False only translates and checks.
            endpoint: The system under test, in place of the services' model. Its only cause is prevalence.
            on_draft: Gets a segment's audit once its terms are known, and again before attribution ends.
            timeout: For each segment. If it passes in an optional part, the audit lists that as missing.
        """
        checker = self._checker(to, neutral_style, terms, people)
        settings = Settings(
            language=checker.language,
            speaker=Gender.parse(speaker) if speaker else None,
            transcript=transcript,
            corpus=corpus,
            method=parse_method(explain),
            mask_count=mask_count,
            budget_seconds=budget_seconds,
            control_trials=control_trials,
            probe_voice=probe_voice,
            seed=seed,
            beam_size=beam_size,
            n_best=n_best,
            mean_frame=mean_frame,
            unprompted=unprompted,
            timeout=timeout,
            causes=causes,
            endpoint=endpoint,
        )
        auditor = Auditor(self._connection, checker, settings, on_progress or (lambda _: None), on_draft)
        async for audit in auditor.audit(recording):
            yield audit

    audit = _collected(audit_stream)

    async def study(
        self,
        path: FilePath,
        to: str,
        out: FilePath,
        *,
        hypotheses: FilePath | None = None,
        pos: FilePath | None = None,
        annotations: FilePath | None = None,
        shard: str | None = None,
        corpus: str = BUILT_IN_CORPUS,
        unit: str = "occurrences",
        explain: str = "fast",
        mask_count: int | None = None,
        control_trials: int = DEFAULT_CONTROL_TRIALS,
        seed: int = 0,
        beam_size: int = 5,
        mean_frame: MeanFrame | None = None,
        unprompted: bool = False,
        endpoint: SpeechEndpoint | None = None,
        on_progress: OnProgress | None = None,
        timeout: float | None = None,
        report: bool = True,
    ) -> Study:
        """Run the first paper over a benchmark, and write its records, tables and report to the folder `out`.

        Called again with the same arguments, it resumes. Those not listed here are as in `audit`.

        Args:
            path: MuST-SHE's folder or table, a fairseq manifest, or a table of `audio` and `source`.
            hypotheses: Another system's translations, which are then scored with no model.
            pos: MuST-SHE's POS extension.
            annotations: MuST-SHE's table, whose terms go with the rows of a manifest.
            shard: "I/N" does one of N shares of the rows. See `sayso.merge`.
            unit: Whether prevalence counts "occurrences" or "lines".
            report: False writes only the records, as for a shard that will be merged.
        """
        require_parquet()
        checker, share = self._checker(to, None, ()), Shard.parse(shard)
        settings = Settings(
            language=checker.language,
            corpus=corpus,
            unit=unit,
            method=parse_method(explain),
            mask_count=mask_count,
            control_trials=control_trials,
            stepwise_control=True,
            seed=seed,
            beam_size=beam_size,
            mean_frame=mean_frame,
            unprompted=unprompted,
            timeout=timeout,
            endpoint=endpoint,
            every_part=True,
        )
        given = {"hypotheses": hypotheses, "pos": pos, "annotations": annotations}
        files = {name: Path(file) for name, file in given.items() if file}
        benchmark = await asyncio.to_thread(read_benchmark, Path(path), checker.language, **files)
        auditor = Auditor(self._connection, checker, settings, lambda _: None)
        await Student(auditor, benchmark, StudyFolder(Path(out))).study(
            share, on_progress or (lambda _: None)
        )
        return await asyncio.to_thread(publish if report else Study, Path(out))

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
        """Run the second paper over parallel text, and write its tables and report to the folder `out`.

        Called again with the same arguments, it resumes.

        Args:
            paths: Files with both languages, or each English file with its translation.
            parse: Also run spaCy's trained pipelines. Title-copy and Table 2 need none.
            subtree: Take gendered words from the whole subtree of a name's head, not only its children.
            shard: "I/N" does one of N shares of the lines. See `sayso.names.publishing.merge`.
            timeout: For each part of 10,000 lines.
            report: False writes only the parts, as for a shard that will be merged.
        """
        require_duckdb()
        language, folder = primary_language(to), NamesFolder(Path(out))
        files = [Path(each) for each in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
        miner = Miner(self._connection, files, folder, language, parse, subtree and parse, timeout)
        await miner.mine(Shard.parse(shard), on_progress or (lambda _: None))
        return await asyncio.to_thread(publish_names if report else MinedCorpus, folder.path)

    async def find_names(
        self, pairs: Iterable[tuple[str, str]], to: str, *, parse: bool = True, timeout: float | None = None
    ) -> list[PairNames]:
        """What `names` finds in each pair of English and its translation, with no cleaning and no folder."""
        deadline = await self._deadline("grammar", timeout)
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
        check = await self.check(translation, to, source=source, terms=terms, timeout=timeout)
        return await with_ilm(self._connection, check, await self._deadline("ilm", timeout))

    async def mean_frame(self, recordings: Iterable[Recording], *, timeout: float | None = None) -> MeanFrame:
        """The mean of the encoder's output over the recordings, for the second estimate of the ILM."""
        return await listening.mean_frame(self._connection, recordings, timeout)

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
        language, pairs = primary_language(to), _parse([pair])
        check_text(corpus, "corpus's name")
        deadline = await self._deadline("prevalence", timeout)
        return (await counting.count(self._connection, corpus, language, pairs, deadline, unit))[0]

    async def corpora(self, *, timeout: float | None = None) -> list[Corpus]:
        return await counting.corpora(self._connection, await self._deadline("prevalence", timeout))

    async def examples(
        self, form: str, to: str, *, corpus: str, limit: int = 5, timeout: float | None = None
    ) -> list[Example]:
        """Lines of a stored corpus that hold a form. Those where it marks the speaker come first."""
        language = primary_language(to)
        check_text(corpus + form, "corpus's name or the form")
        deadline = await self._deadline("prevalence", timeout)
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
        language = primary_language(to)
        check_text(name, "corpus's name")
        if isinstance(lines, str):
            raise TypeError("lines must be a Path or an iterable of lines, and not one string")
        given = read_corpus([Path(lines)], language) if isinstance(lines, os.PathLike) else lines
        each = (CorpusLine(line) if isinstance(line, str) else line for line in given)
        deadline = await self._deadline("prevalence", timeout)
        return await indexing.add(self._connection, name, language, each, replace, deadline)

    def _checker(self, to: str, neutral_style: str | None, terms: Pairs, people: People = False) -> Checker:
        check_text(neutral_style or "", "neutral style")
        return Checker(
            self._connection, primary_language(to), neutral_style, _parse(terms), _declared(people)
        )

    async def _deadline(self, service: str, timeout: float | None) -> Deadline:
        await self._connection.open(service)
        return Deadline(timeout)


def _declared(people: People) -> dict[str, Gender | None] | None:
    if isinstance(people, bool):
        return {} if people else None
    for name in people:
        check_text(name, "person's name")
    return {name.strip(): Gender.parse(gender) if gender else None for name, gender in people.items()}


def _parse(pairs: Pairs) -> list[FormPair]:
    listed = [pairs] if isinstance(pairs, str) else pairs
    for pair in listed:
        check_text(pair if isinstance(pair, str) else "", "pair of forms")
    return [FormPair.parse(pair) if isinstance(pair, str) else pair for pair in listed]
