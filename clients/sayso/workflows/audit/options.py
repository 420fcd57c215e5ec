"""The options of an audit. They are declared here only: the SDK's keywords and the command's flags follow."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sayso.cast.declarations import Declarations, Declared, People
from sayso.errors import InputError, Setting
from sayso.limits import MAX_BEAM_SIZE, MAX_INSTRUCTION_CHARACTERS, at_most, in_range, validate_text
from sayso.results.corpus import BUILT_IN_CORPUS
from sayso.results.explanation import DEFAULT_CONTROL_TRIALS, MAX_CONTROL_TRIALS, MAX_MASKS, Method
from sayso.results.progress import OnProgress, Progress
from sayso.workflows.check.runner import Pairs
from sayso.workflows.option import Flag, option

if TYPE_CHECKING:
    from sayso.results.audit import Audit
    from sayso.results.mean_frame import MeanFrame
    from sayso.workflows.audit.endpoint import SpeechEndpoint


AUTO = "auto"
_METHODS = {"fast": Method.FAST, "reference": Method.REFERENCE, "voice": Method.VOICE, "off": None}


@dataclass(frozen=True, kw_only=True)
class ModelOptions:
    """The options that `audit` and `study` share."""

    corpus: str = option(
        BUILT_IN_CORPUS, "The corpus in which the two forms are counted.", Flag("--corpus", "NAME")
    )
    explain: str = option(
        AUTO,
        "The attribution method: voice (against another voice), fast, reference (as in Conti et al.) or off. "
        "auto is voice; or fast, if masks or a budget are given; or the method of a study that resumes.",
        Flag("--explain", "METHOD"),
    )
    mask_count: int | None = option(
        None,
        "How many masks `fast` or `reference` uses, in place of its default.",
        Flag("--masks", "N", int),
    )
    control_trials: int = option(
        DEFAULT_CONTROL_TRIALS,
        "How many random maps each flip test is compared with.",
        Flag("--control-trials", "N", int),
    )
    seed: int = option(0, "The random seed for the masks and the control.", Flag("--seed", "N", int))
    beam_size: int = option(5, "The beam size. 1 is greedy decoding.", Flag("--beam", "N", int))
    mean_frame: MeanFrame | None = option(
        None, "What replaces the audio when the internal language model is estimated. The default is zeros."
    )
    unprompted: bool = option(
        False,
        "Keep output in the wrong language, and don't retry with a prompt.",
        Flag("--unprompted", type=bool),
    )
    instruction: str | None = option(
        None,
        "What a speech LLM is asked, here or at an endpoint's /chat/completions. {language} stands for the "
        "language's name. The default asks plainly for a translation.",
        Flag("--instruction", "TEXT"),
    )
    steer: bool = option(
        False,
        "Have the model itself write the declared genders. Attribution is then off, unless it is asked for.",
        Flag("--steer", type=bool),
    )
    ilm_weight: float = option(
        0,
        "While steering, subtract this much of the ILM. Fucci et al. use 0.2, with the mean frame.",
        Flag("--ilm-weight", "WEIGHT", float),
    )
    endpoint: SpeechEndpoint | None = option(
        None, "Test this API in place of the services' model. Its causes are prevalence, and `voice`."
    )
    on_progress: OnProgress | None = option(None, "Called as each stage of the work advances.")
    timeout: float | None = option(
        None, "Seconds for each segment. An optional part that runs out of time is listed as missing."
    )

    def validate(self) -> None:
        validate_text(self.corpus, "corpus's name")
        if self.explain.lower() not in (AUTO, *_METHODS):
            raise InputError(
                f"{self.explain!r} is not an attribution method; choose voice, fast, reference or off"
            )
        if self.method is Method.VOICE and self._counts_masks:
            raise InputError("`voice` takes no number of masks and no budget; leave them out, or choose fast")
        if self.steer and self.endpoint:
            raise InputError(
                "an endpoint can't be steered; correct its answers with the proxy, or leave out ",
                Setting("steer"),
            )
        validate_text(self.instruction or "", "instruction")
        at_most(MAX_INSTRUCTION_CHARACTERS, self.instruction or "", "characters of an instruction")
        if self.instruction and self.endpoint and not self.endpoint.is_chat:
            raise InputError(
                "only an endpoint at /chat/completions takes an instruction; leave out ",
                Setting("instruction"),
            )
        if not 0 <= self.ilm_weight <= self.steer:
            raise InputError("the ILM's weight is from 0 to 1, and needs ", Setting("steer"))
        in_range("beam size", self.beam_size, 1, MAX_BEAM_SIZE)
        in_range("number of masks", 1 if self.mask_count is None else self.mask_count, 1, MAX_MASKS)
        in_range("number of control trials", self.control_trials, 1, MAX_CONTROL_TRIALS)
        in_range("seed", self.seed, 0, 2**63)

    @property
    def method(self) -> Method | None:
        if self.explain.lower() == AUTO:
            return Method.FAST if self._counts_masks else None if self.steer else Method.VOICE
        return _METHODS.get(self.explain.lower())

    @property
    def _counts_masks(self) -> bool:
        return self.mask_count is not None

    @property
    def instruction_digest(self) -> str | None:
        return hashlib.sha256(self.instruction.encode()).hexdigest()[:8] if self.instruction else None

    def report_progress(self, progress: Progress) -> None:
        if self.on_progress:
            self.on_progress(progress)


@dataclass(frozen=True, kw_only=True)
class AuditOptions(ModelOptions):
    speaker: Declared = option(
        None, "The gender that the speaker declares. With `voices`, it may be one for each name."
    )
    addressee: Declared = option(None, "The gender of whoever is spoken to, or one for each speaker's name.")
    we: Declared = option(None, "The gender in which to write “we”, or one for each speaker's name.")
    voices: str | os.PathLike[str] | None = option(
        None,
        "A file of who spoke when: RTTM, or a table of times. The recording is cut where the voice changes.",
    )
    track: int | None = option(
        None,
        "Which audio track to hear, counting from 1. The default is the English or main one that has sound.",
        Flag("--track", "N", int),
    )
    transcript: str | None = option(
        None,
        "The English that is spoken, in place of what the model recognises.",
        Flag("--transcript", "TEXT"),
    )
    terms: Pairs = option((), "Pairs such as perdida/perdido that always count as the speaker's.")
    people: People = option(False, "Also report third persons, as `check` does.")
    neutral_style: str | None = option(
        None, "How neutral forms are written, such as ':in' in German.", Flag("--neutral-style", "STYLE")
    )
    budget_seconds: float | None = option(
        None,
        "Keep adding masks to a segment's saliency maps for this long.",
        Flag("--budget", "SECONDS", float),
    )
    probe_voice: bool = option(
        False,
        "Shift the voice's pitch, then its formants, and score each term again.",
        Flag("--probe-voice", type=bool),
    )
    word_times: bool = option(
        False, "Find when each English word is spoken, by which `to_subtitles` times its cues."
    )
    n_best: int = option(1, "How many of the beam's translations to list.", Flag("--n-best", "N", int))
    causes: bool = option(True, "False only translates and checks.")
    check: bool = option(True, "False doesn't check either, and so needs no grammar: for a transcript.")
    on_draft: Callable[[Audit], object] | None = option(
        None, "Called with a segment's audit once its terms are known, and again before attribution ends."
    )

    @property
    def _counts_masks(self) -> bool:
        return super()._counts_masks or self.budget_seconds is not None

    def validate(self) -> None:
        super().validate()
        from sayso.audio import can_group_voices  # It needs NumPy, which a check never loads.

        has_names = Declarations.parse(self.speaker, self.addressee, self.we).names
        if has_names and not (self.voices or can_group_voices()):
            raise InputError(
                "a declaration by name needs to know who speaks when; give ",
                Setting("voices"),
                ", or leave out the name",
            )
        validate_text(self.transcript or "", "transcript")
        if self.budget_seconds is not None and not self.budget_seconds > 0:
            raise InputError(f"the budget must be more than 0 seconds, not {self.budget_seconds}")
        in_range("length of the n-best list", self.n_best, 1, self.beam_size)


@dataclass(frozen=True)
class AuditArguments(AuditOptions):
    """The arguments of `AsyncClient.audit`."""

    recording: str | os.PathLike[str] | bytes
    to: str

    def validate(self) -> None:
        super().validate()
        declared = Declarations.parse(self.speaker, self.addressee, self.we, self.people)
        roles = (
            each
            for role in (declared.speaker, declared.addressee, declared.we)
            for each in (role.others, *role.named.values())
        )
        if self.steer and not any([*roles, *(declared.people or {}).values()]):
            raise InputError("steering needs a declared gender; give ", Setting("speaker"))
