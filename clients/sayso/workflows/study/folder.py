"""A study as it is stored. docs/studies.md describes the format."""

from __future__ import annotations

import json
import zipfile
from dataclasses import asdict
from pathlib import Path
from types import MappingProxyType

import numpy as np

from sayso.errors import InputError
from sayso.files.writing import replacing
from sayso.results.explanation import Explanation, Fate, Method, Spectrogram, VoiceEffect, WordScore
from sayso.results.progress import Progress
from sayso.workflows.resumable import ResumableFolder
from sayso.workflows.study.record import Maps, RowRecord, TermRecord


class StudyFolder(ResumableFolder):
    KIND = "study"
    FORMAT_VERSION = 3
    PART_FOLDERS = ("maps", "skipped", "rows")
    DEFAULTS = MappingProxyType({"steer": False, "instruction": None})

    def is_done(self, number: int) -> bool:
        return self._row("rows", number).exists()

    def progress(self) -> Progress:
        return Progress("rows", len(self._rows()), self.settings()["rows"])

    def save(self, row: RowRecord, maps: Maps) -> None:
        """The row is written last, so a row that is there has its maps."""
        for number, (spectrogram, explanation) in maps.items():
            with replacing(self._map(row.number, number)) as draft, draft.open("wb") as file:
                np.savez_compressed(
                    file,
                    saliency=explanation.saliency,
                    log_mel=spectrogram.log_mel,
                    bin_hz=spectrogram.bin_hz,
                    frame_seconds=spectrogram.frame_seconds,
                    mask_count=explanation.mask_count,
                    words=json.dumps([asdict(word) for word in explanation.words]),
                    voice=json.dumps(explanation.voice and asdict(explanation.voice)),
                )
        self.write_json(self._row("skipped" if row.skipped else "rows", row.number), asdict(row))

    def rows(self) -> list[RowRecord]:
        """In the input's order. A row that was skipped and later done counts as done."""
        return [self._read_row(path) for _, path in sorted(self._rows().items())]

    def explanation(self, row: RowRecord, term: TermRecord) -> tuple[Spectrogram, Explanation]:
        path = self._map(row.number, term.number)
        try:
            with np.load(path) as stored:
                heard = Spectrogram(
                    stored["log_mel"], tuple(stored["bin_hz"].tolist()), float(stored["frame_seconds"])
                )
                effect = json.loads(str(stored.get("voice", "null")))
                return heard, Explanation(
                    method=Method(self.settings()["explain"]),
                    mask_count=int(stored["mask_count"]),
                    saliency=stored["saliency"],
                    fate=Fate(term.fate),
                    flipped_at=term.flipped_at,
                    flipped_translation=term.flipped_translation,
                    control=tuple(map(Fate, term.control or ())),
                    control_flipped_at=tuple(term.control_flipped_at or ()),
                    frequency_profile=tuple(term.frequency_profile or ()),
                    touches_pitch_band=term.touches_pitch_band,
                    words=tuple(WordScore(**word) for word in json.loads(str(stored["words"]))),
                    voice=effect and VoiceEffect.from_json(effect),
                )
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(
                f"{path} is missing or damaged; delete its row's file, and run the study again"
            ) from error

    def _rows(self) -> dict[str, Path]:
        return {
            path.name: path for kind in ("skipped", "rows") for path in (self.path / kind).glob("[0-9]*.json")
        }

    def _read_row(self, path: Path) -> RowRecord:
        try:
            return RowRecord.from_json(self.read_json(path))
        except (InputError, TypeError, KeyError) as error:
            raise InputError(f"{path} is damaged; delete it, and run the study again") from error

    def _row(self, kind: str, number: int) -> Path:
        return self.path / kind / f"{number:06}.json"

    def _map(self, row: int, term: int) -> Path:
        return self.path / "maps" / f"{row:06}-{term}.npz"
