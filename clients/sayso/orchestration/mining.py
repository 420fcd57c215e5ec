"""Mines a corpus in numbered parts, several at once, through the grammar service."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unicodedata import normalize

from sayso.check import check_text
from sayso.errors import InputError
from sayso.files.parallel import read_corpus
from sayso.files.text import STANDARD_STREAM
from sayso.names.cleaning import MAX_PAIRS_MINED, Pair, Survey, pairs_in, reason_to_drop
from sayso.names.folder import NamesFolder
from sayso.names.found import FoundName, PairNames
from sayso.orchestration.connection import Connection, Deadline
from sayso.orchestration.retrying import when_there_is_room
from sayso.progress import OnProgress, Progress
from sayso.term import Gender
from sayso.v1 import grammar_pb2 as pb
from sayso.wire import GENDERS
from sayso.workshop import Shard

_PART_CHARACTERS = 4_000_000
_TRIAL_PAIRS = 100
_PAIRS_TO_JUDGE = 20
"""With fewer, the languages of a corpus are not questioned."""

Part = list[dict[str, Any]]
"""Rows of the table `lines`."""


@dataclass(frozen=True)
class Miner:
    connection: Connection
    paths: Sequence[Path]
    folder: NamesFolder
    language: str
    parse: bool
    subtree: bool
    timeout: float | None

    async def mine(self, shard: Shard, on_progress: OnProgress) -> None:
        settings: dict[str, Any] = {"language": self.language, "parse": self.parse, "subtree": self.subtree}
        self.folder.refuse_others(settings)
        trial = await self._try()
        survey = await asyncio.to_thread(Survey.of, self.read())
        total = len(survey.is_first)
        settings |= {"input": survey.digest, "input_lines": total, "pipelines": list(trial.pipelines)}
        parts, reading, done = enumerate(self._parts(survey), start=1), asyncio.Lock(), 0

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

        with self.folder.working(settings, shard):
            on_progress(Progress("lines", 0, total))
            tasks = [asyncio.ensure_future(work()) for _ in range(trial.workers + 1)]
            try:
                await asyncio.gather(*tasks)
            finally:
                for task in tasks:
                    task.cancel()

    def read(self) -> Iterator[Pair]:
        """Called more than once: duplicates are known only after a whole reading."""
        if stream := next((path for path in self.paths if path == STANDARD_STREAM or path.is_fifo()), None):
            raise InputError(f"a corpus is read twice, so must be a file, and {stream} is a pipe")
        return pairs_in(read_corpus(self.paths, self.language))

    async def _try(self) -> pb.MineResponse:
        """Fail on a missing pipeline or on swapped sides before a long reading, and before writing."""
        usable = (pair for pair in self.read() if not reason_to_drop(*pair, is_first=True))
        if not (pairs := await asyncio.to_thread(lambda: list(itertools.islice(usable, _TRIAL_PAIRS)))):
            raise InputError("the corpus holds no sentence with its translation")
        await self.connection.open("grammar")
        response = await self._call(pairs)
        if len(pairs) >= _PAIRS_TO_JUDGE and len(response.wrong_language) > 0.8 * len(pairs):
            raise InputError(f"the corpus is not English and {self.language}; is the English given first?")
        return response

    def _parts(self, survey: Survey) -> Iterator[Part]:
        part: Part = []
        characters = 0
        for line, (pair, is_first) in enumerate(itertools.zip_longest(self.read(), survey.is_first), start=1):
            if pair is None or is_first is None:
                raise InputError("the corpus changed while it was being read")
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
        names = [self._note(name, kept[name.pair]) for name in response.names]
        await asyncio.to_thread(self.folder.keep, number, names=names, lines=part)

    def _note(self, name: pb.Name, line: dict[str, Any]) -> dict[str, Any]:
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
        response: pb.MineResponse = await when_there_is_room(
            lambda: self.connection.call("grammar", "Mine", request, Deadline(self.timeout))
        )
        return response


async def find_names(
    connection: Connection, pairs: Sequence[Pair], language: str, parse: bool, deadline: Deadline
) -> list[PairNames]:
    for text in itertools.chain(*pairs):
        check_text(text, "sentence")
    composed = [(normalize("NFC", source), normalize("NFC", translation)) for source, translation in pairs]
    response = await connection.call("grammar", "Mine", _request(composed, language, parse, False), deadline)
    names: list[list[FoundName]] = [[] for _ in pairs]
    for name in response.names:
        words = (tuple(_words(name, gender)) for gender in (Gender.FEMININE, Gender.MASCULINE))
        names[name.pair].append(
            FoundName(name.text, name.entity or None, *(words if parse else (None, None)))
        )
    strangers, pronouns = set(response.wrong_language), set(response.with_pronoun)
    return [PairNames(pair in strangers, pair in pronouns, tuple(own)) for pair, own in enumerate(names)]


def _request(pairs: Sequence[Pair], language: str, parse: bool, subtree: bool) -> pb.MineRequest:
    sources, translations = [source for source, _ in pairs], [translation for _, translation in pairs]
    return pb.MineRequest(
        language=language, sources=sources, translations=translations, parse=parse, subtree=subtree
    )


def _words(name: pb.Name, gender: Gender) -> list[str]:
    return [word.text for word in name.words if GENDERS[word.gender] is gender]
