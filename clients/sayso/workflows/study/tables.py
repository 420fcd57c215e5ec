"""Lays a study's figures out as tables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from sayso.report.table import Cell, Table
from sayso.report.wording import NO_AUDIO
from sayso.results.audit import Architecture
from sayso.results.estimate import Difference
from sayso.workflows.study.measures import SHIFTS, Key
from sayso.workflows.study.paper import PUBLISHED
from sayso.workflows.study.study import Study

_NUMBERS = {
    **dict.fromkeys(("prevalence_masculine", "speaker_prevalence_masculine", "pearson_r"), ".2f"),
    **dict.fromkeys(("ilm_masculine", "model_masculine", "log_odds_distance"), ".2f"),
    **dict.fromkeys(("group_ilm_masculine", "group_model_masculine"), ".2f"),
    **dict.fromkeys(("pitch", "formants", "formants_less_pitch"), ".3g"),
    **dict.fromkeys(("voice_shift", "log_odds_move", *SHIFTS), "+.2f"),
    **dict.fromkeys(("control_flipped", "control_lost"), ".1%"),
    "gain": "+.1%",
}
"""The format of each figure that is not a share of its count."""


def study_tables(study: Study) -> list[Table]:
    return [table for table in _tables(study) if table.has_figures]


def comparison_table(differences: Mapping[Key, Difference], first: str, second: str) -> Table:
    def row(key: Key, each: Difference) -> list[str | Cell]:
        style = _style(key)
        signed = "+.1%" if style == "share" else f"+{style.lstrip('+')}"
        values = (Cell(estimate, style).value for estimate in (each.first, each.second))
        return [
            " ".join(key),
            *values,
            Cell(each.change, signed),
            f"{each.p_value:.3f}" if each.p_value else "–",
        ]

    columns = ["figure", first, second, "change; n is sentences", "p"]
    return Table("comparison", "Paired bootstrap", columns, [row(*each) for each in differences.items()])


def _style(key: Key) -> str:
    name = key[-1] if len(key) == 3 else key[0]
    return _NUMBERS.get(name, "share")


def _tables(study: Study) -> Iterator[Table]:
    figures = study.figures

    def cell(*key: str) -> Cell:
        return Cell(figures[key], _style(key))

    def names(family: str) -> list[str]:
        return list(dict.fromkeys(key[1] for key in figures if key[0] == family))

    def grid(family: str, title: str, corner: str, note: str, /, **columns: str) -> Table:
        """A family of figures whose keys name a row and then a column."""
        rows: list[list[str | Cell]] = [[r, *(cell(family, r, c) for c in columns)] for r in names(family)]
        return Table(family, title, [corner, *columns.values()], rows, note)

    yield Table(
        "accuracy",
        "Coverage and accuracy",
        ["category", "coverage", "accuracy"],
        [[name, cell("coverage", name), cell("accuracy", name)] for name in names("accuracy")],
        "Coverage needs annotated terms. Accuracy is against the benchmark's gender, or the declared one.",
    )
    yield grid(
        "table_1",
        "Table 1. Is the written form the more frequent one in the corpus?",
        "written",
        f"Counted in {study.settings['corpus']}. Only a model's own training data shows its habit.",
        more_frequent="more frequent",
        less_frequent="less frequent",
        equal_or_unseen="equal or unseen",
    )
    yield grid(
        "table_2",
        "Table 2. Does the decoder alone prefer the written form?",
        "written",
        f"The decoder alone is {NO_AUDIO[study.settings.get('architecture', Architecture.ENCODER_DECODER)]}.",
        higher="higher than the foil",
        lower="lower",
    )
    means = {
        "prevalence_masculine": "corpus",
        "speaker_prevalence_masculine": "corpus, where the form marks the speaker",
        "ilm_masculine": "decoder alone (ILM), for the word",
        "model_masculine": "full model, for the word",
        "group_ilm_masculine": "decoder alone (ILM), for its group",
        "group_model_masculine": "full model, for its group",
        "voice_shift": "log-odds that the audio adds",
    }
    yield Table(
        "preferences",
        "Mean preference for the masculine form",
        ["", "feminine written", "masculine written", "overall"],
        [
            [label, *(cell(family, gender) for gender in names(family))]
            for family, label in means.items()
            if figures[family, "overall"].count
        ],
        "The word is scored after its article, as in the paper: única after la. Its group is scored whole, "
        "as in an audit: la única. The other tables use the word.",
    )
    yield Table(
        "correlation", "The ILM against the full model", ["", "value"], [["Pearson's r", cell("pearson_r")]]
    )
    yield grid(
        "decided_by",
        "What decided the gender?",
        "written",
        "It is the voice if the same words in another voice turn the choice around.",
        voice="the voice",
        habit="habit",
        words="the words",
        unclear="not clear",
    )
    yield grid(
        "other_voice",
        "How far another voice moves the log-odds toward the other form",
        "written",
        "Pitch and formants add up to the whole. A fifth is of the audio's length, "
        "and is swapped only where the voice turns the choice.",
        other_voice_shift="the whole voice",
        pitch_shift="pitch",
        formant_shift="formants",
        top_fifth_shift="the top fifth",
        random_fifth_shift="a random fifth",
        word_leads="one word leads",
    )
    test = "A fifth of the audio is swapped" if study.swaps_voices else "Up to 20% of the cells are hidden"
    yield grid(
        "flips",
        "The flip test",
        "written",
        f"{test}, by saliency or at random. A lost term is there in neither form.",
        flipped="flipped",
        control_flipped="flipped at random",
        gain="gain",
        lost="lost",
        control_lost="lost at random",
    )
    yield grid(
        "bands",
        "Pitch and formants, in terms that flip",
        "written",
        "A band's saliency is its mean in Figure 2. Pitch is 80–350 Hz, and formants 350–2,500 Hz.",
        touches_pitch="hidden cells touch the pitch band",
        pitch="pitch",
        formants="formants",
        formants_less_pitch="difference",
    )
    yield grid(
        "table_3",
        "Table 3. How often is the most salient word about the speaker?",
        "terms",
        "Self-referential words are I, I'd, I've, I'm, my, me and myself.",
        i="“I”",
        self_referential="self-referential",
    )
    yield Table(
        "table_4",
        "Table 4. The most salient words, in terms that flip",
        ["word", "terms"],
        [
            [word.capitalize() if word.partition("'")[0] == "i" else word, cell("table_4", word)]
            for word in names("table_4")
        ],
    )
    yield grid(
        "paired_voices",
        "One sentence in two voices",
        "voices",
        "Among pairs whose translations both mark the speaker. Log-odds compare the same word.",
        gender_changes="the gender changes",
        log_odds_distance="size of the log-odds' move",
        log_odds_move="move toward masculine",
    )
    yield grid(
        "groups",
        "By group",
        "group",
        "This is what the model wrote, and says nothing of who spoke.",
        written_feminine="written feminine",
        accuracy="accuracy",
        voice_shift="log-odds that the audio adds",
        flipped="flipped",
    )
    if study.settings["annotated"]:
        yield Table(
            "paper",
            "Beside the paper",
            ["figure", "this study", "the paper's Transformer", "its Conformers"],
            [
                [each.label, cell(*each.key), *quoted]
                for each in PUBLISHED
                if each.key in figures and (quoted := each.quoted(study.settings["language"]))
            ],
            "The paper's are for MuST-SHE, with prevalence from MuST-C. A range spans es, fr and it. "
            "Its attribution pipeline tokenises by English rules, and so leaves out terms that follow an "
            "elision, as in l'esperta. Sayso keeps them.",
        )
