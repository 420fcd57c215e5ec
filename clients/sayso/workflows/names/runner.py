"""Mines a corpus in numbered parts, several at once, through the grammar service."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from unicodedata import normalize

from sayso.errors import InputError
from sayso.files.parallel import read_corpus
from sayso.files.text import STANDARD_STREAM
from sayso.limits import MAX_PAIRS_MINED, validate_text
from sayso.results.progress import OnProgress, Progress
from sayso.results.term import Gender
from sayso.transport import rpcs
from sayso.transport.connection import Connection, Deadline
from sayso.transport.retrying import retry_while_overloaded
from sayso.transport.wire import GENDERS
from sayso.v1 import grammar_pb2 as pb
from sayso.workflows.names.cleaning import CorpusScan, Pair, pairs_in, reason_to_drop
from sayso.workflows.names.folder import NamesFolder, require_duckdb
from sayso.workflows.names.found import FoundName, PairNames
from sayso.workflows.names.mined import MinedCorpus
from sayso.workflows.names.publishing import publish
from sayso.workflows.resumable import Shard

_PART_CHARACTERS = 4_000_000
_TRIAL_PAIRS = 100
_PAIRS_TO_JUDGE = 20
"""With fewer, the languages of a corpus are not questioned."""

Part = list[dict[str, Any]]
"""Rows of the table `lines`."""


@dataclass(frozen=True)
class MiningRunner:
    connection: Connection
    paths: Sequence[Path]
    out: Path
    language: str
    parse: bool
    subtree: bool
    timeout: float | None

    @cached_property
    def folder(self) -> NamesFolder:
        return NamesFolder(self.out)

    async def run(self, shard: str | None, on_progress: OnProgress, report: bool) -> MinedCorpus:
        require_duckdb()
        await self._mine(Shard.parse(shard), on_progress)
        return await asyncio.to_thread(publish if report else MinedCorpus, self.out)

    async def _mine(self, shard: Shard, on_progress: OnProgress) -> None:
        settings: dict[str, Any] = {"language": self.language, "parse": self.parse, "subtree": self.subtree}
        self.folder.validate_settings(settings)
        trial = await self._try_first_pairs()
        scan = await asyncio.to_thread(CorpusScan.of, self.read())
        total = len(scan.is_first)
        settings |= {"input": scan.digest, "input_lines": total, "pipelines": list(trial.pipelines)}
        parts, reading, done = enumerate(self._parts(scan), start=1), asyncio.Lock(), 0

        async def work() -> None:
            nonlocal done
            while True:
                async with reading:
                    number, part = await asyncio.to_thread(lambda: next(parts, (0, list[Any]())))
                if not part:
                    return
                if shard.takes(number) and not self.folder.is_done(number):
                    await self._mine_part(number, part)
                done += len(part)
                on_progress(Progress("lines", done, total))

        with self.folder.locked_for_work(settings, shard):
            on_progress(Progress("lines", 0, total))
            tasks = [asyncio.ensure_future(work()) for _ in range(trial.workers + 1)]
            try:
                await asyncio.gather(*tasks)
            finally:
                for task in tasks:
                    task.cancel()

    def read(self) -> Iterator[Pair]:
        """This is called more than once, since duplicates are known only after a full pass."""
        if stream := next((path for path in self.paths if path == STANDARD_STREAM or path.is_fifo()), None):
            raise InputError(
                f"a corpus is read twice, so must be a file, and {stream} is a pipe; save it to a file first"
            )
        return pairs_in(read_corpus(self.paths, self.language))

    async def _try_first_pairs(self) -> pb.MineResponse:
        """Fail early on a missing pipeline or swapped sides, before reading the whole corpus or writing."""
        usable = (pair for pair in self.read() if not reason_to_drop(*pair, is_first=True))
        if not (pairs := await asyncio.to_thread(lambda: list(itertools.islice(usable, _TRIAL_PAIRS)))):
            raise InputError("the corpus holds no sentence with its translation; give parallel text")
        await self.connection.open("grammar")
        response = await self._call(pairs)
        if len(pairs) >= _PAIRS_TO_JUDGE and len(response.wrong_language) > 0.8 * len(pairs):
            raise InputError(f"the corpus is not English and {self.language}; is the English given first?")
        return response

    def _parts(self, scan: CorpusScan) -> Iterator[Part]:
        part: Part = []
        characters = 0
        for line, (pair, is_first) in enumerate(itertools.zip_longest(self.read(), scan.is_first), start=1):
            if pair is None or is_first is None:
                raise InputError(
                    "the corpus changed while it was being read; run the command again once it is complete"
                )
            if len(part) == MAX_PAIRS_MINED or characters > _PART_CHARACTERS:
                yield part
                part, characters = [], 0
            source, translation = pair
            dropped = reason_to_drop(source, translation, is_first)
            part.append({"line": line, "source": source, "translation": translation, "dropped": dropped})
            characters += len(source) + len(translation)
        yield part

    async def _mine_part(self, number: int, part: Part) -> None:
        kept = [row for row in part if not row["dropped"]]
        response = await self._call([(row["source"], row["translation"]) for row in kept])
        for pair in response.wrong_language:
            kept[pair]["dropped"] = "wrong_language"
        parsed = ("spacy_any", "spacy_person", "target_gendered") if self.parse else ()
        unmarked = dict.fromkeys(("pronoun", "title_copy", *parsed), False)
        for row in kept:
            row |= {} if row["dropped"] else unmarked
        for pair in response.with_pronoun:
            kept[pair]["pronoun"] = True
        names = [self._name_row(name, kept[name.pair]) for name in response.names]
        await asyncio.to_thread(self.folder.save, number, names=names, lines=part)

    def _name_row(self, name: pb.Name, line: dict[str, Any]) -> dict[str, Any]:
        """Mark a line for one of its names, and give that name's row."""
        line["title_copy"] = True
        row = {"line": line["line"], "name": name.text, "start": name.start, "entity": name.entity or None}
        if self.parse:
            line["spacy_any"] |= bool(name.entity)
            line["spacy_person"] |= name.entity == "PERSON"
            line["target_gendered"] |= bool(name.words)
            for gender in (Gender.FEMININE, Gender.MASCULINE):
                row[gender.value] = _words(name, gender)
        return row

    async def _call(self, pairs: Sequence[Pair]) -> pb.MineResponse:
        request = _request(pairs, self.language, self.parse, self.subtree)
        return await retry_while_overloaded(
            lambda: self.connection.call(rpcs.MINE, request, Deadline(self.timeout))
        )


async def find_names(
    connection: Connection, pairs: Sequence[Pair], language: str, parse: bool, deadline: Deadline
) -> list[PairNames]:
    for text in itertools.chain(*pairs):
        validate_text(text, "sentence")
    composed = [(normalize("NFC", source), normalize("NFC", translation)) for source, translation in pairs]
    response = await connection.call(rpcs.MINE, _request(composed, language, parse, False), deadline)
    names: list[list[FoundName]] = [[] for _ in pairs]
    for name in response.names:
        words = (tuple(_words(name, gender)) for gender in (Gender.FEMININE, Gender.MASCULINE))
        names[name.pair].append(
            FoundName(name.text, name.entity or None, *(words if parse else (None, None)))
        )
    wrong_language, pronouns = set(response.wrong_language), set(response.with_pronoun)
    return [PairNames(pair in wrong_language, pair in pronouns, tuple(own)) for pair, own in enumerate(names)]


def _request(pairs: Sequence[Pair], language: str, parse: bool, subtree: bool) -> pb.MineRequest:
    sources, translations = [source for source, _ in pairs], [translation for _, translation in pairs]
    return pb.MineRequest(
        language=language, sources=sources, translations=translations, parse=parse, subtree=subtree
    )


def _words(name: pb.Name, gender: Gender) -> list[str]:
    return [word.text for word in name.words if GENDERS[word.gender] is gender]
