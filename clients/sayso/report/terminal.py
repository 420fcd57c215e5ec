"""Results as text for a terminal. They read the same without colour."""

from __future__ import annotations

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sayso.report import wording
from sayso.report.decisions import explain_words
from sayso.report.escaping import printable
from sayso.report.voice_wording import describe_trials
from sayso.results.audit import Audit, AuditedTerm
from sayso.results.check import Check
from sayso.results.finding import Verdict

_STYLES = {Verdict.MISGENDERED: "bold red", Verdict.CONSISTENT: "bold green", Verdict.UNMARKED: "bold"}
_SCALE_CELLS = 15


def plain(text: str, style: str = "") -> Text:
    """Users' text, with no markup and no terminal control characters."""
    return Text(printable(text), style)


def render_check(check: Check) -> RenderableType:
    rows = [("source", plain(check.source))] if check.source else []
    if check.translation:
        rows.append((f"in {check.language}", _marked(check)))
    rows.append(("verdict", Text.assemble(_verdict(check), f": {wording.describe_verdict(check)}")))
    rows += [(label, plain(text)) for label, text in wording.variants(check)]
    rows += [("warning", plain(warning, "yellow")) for warning in check.warnings]
    if check.left_words is not None:
        rows += [("word", plain(line)) for line in explain_words(check)]
    elif not isinstance(check, Audit):
        rows += [("term", plain(f"{term.text}: {wording.describe_term(term)}")) for term in check.terms]
    return _labelled(rows)


def render_row(where: str, check: Check) -> Text:
    """One row of a file: its place, verdict and marked text, with the variants below."""
    lines = [Text.assemble(plain(where, "dim"), ": ", _verdict(check), ": ", _marked(check))]
    lines += [
        Text.assemble(plain(f"    {label}: ", "dim"), plain(text)) for label, text in wording.variants(check)
    ]
    others = (
        term
        for term in check.terms
        if term.doubtful or not (term.marks_speaker or term.person or term.declared)
    )
    notes = (f"{term.text}: {wording.describe_term(term)}" for term in others)
    lines += [
        plain(f"    {note}", "dim") for note in (notes if check.left_words is None else explain_words(check))
    ]
    lines += [plain(f"    warning: {warning}", "yellow") for warning in check.warnings]
    return Text("\n").join(lines)


def render_audit(audit: Audit) -> RenderableType:
    parts = [render_check(audit)]
    if audit.unsteered:
        parts.append(_labelled([("unsteered", plain(audit.unsteered))]))
    parts += [plain(note, "dim") for note in wording.notes(audit)]
    if len(audit.n_best) > 1:
        ranked = enumerate(audit.n_best, start=1)
        parts.append(
            _labelled([(f"best {n}", plain(f"{c.translation} ({c.log_prob:.2f})")) for n, c in ranked])
        )
    parts += [Padding(_causes(audit, term), (1, 0, 0, 0), expand=False) for term in audit.terms]
    parts += [plain(f"No {part}: {why}", "yellow") for part, why in audit.missing.items()]
    return Group(plain(wording.title(audit), "bold"), Padding(Group(*parts), (0, 0, 1, 2), expand=False))


def _causes(audit: Audit, term: AuditedTerm) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    for cause in wording.causes(term, audit.model):
        table.add_row(cause.label, _scale(cause.masculine), cause.leaning, plain(cause.note, "dim"))
    for column in table.columns[:3]:
        column.no_wrap = True
    lines: list[RenderableType] = [table]
    if head := wording.describe_head(term):
        lines.append(plain(head, "dim"))
    if term.explanation and audit.spectrogram:
        lines += map(plain, wording.describe_explanation(term, term.explanation, audit.spectrogram))
    if term.voice_trials:
        lines += map(plain, describe_trials(term))
    if term.voice_probe:
        lines += map(plain, wording.describe_voice_probe(term, term.voice_probe))
    forms = f" ({term.feminine} / {term.masculine}): {wording.describe_term(term)}"
    heading = Text.assemble(plain(term.text, "bold"), plain(forms))
    return Group(heading, Padding(Group(*lines), (0, 0, 0, 2), expand=False))


def _scale(masculine: float | None) -> Text:
    cells = [("┼" if at == _SCALE_CELLS // 2 else "─", "dim") for at in range(_SCALE_CELLS)]
    if masculine is not None:
        cells[round(masculine * (_SCALE_CELLS - 1))] = ("●", "bold")
    return Text.assemble(("F ", "dim"), *cells, (" M", "dim"))


def _marked(check: Check) -> Text:
    parts = wording.split_at_terms(check)
    return Text.assemble(
        *(plain(f"[{text}]", "bold yellow") if term else plain(text) for text, term in parts)
    )


def _verdict(check: Check) -> Text:
    verdict = Text(str(check.verdict), _STYLES.get(check.verdict, "bold yellow"))
    return Text.assemble(verdict, (", needs review", "bold yellow")) if check.needs_review else verdict


def _labelled(rows: list[tuple[str, Text]]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", min_width=9, no_wrap=True)
    table.add_column(overflow="fold")
    for label, text in rows:
        table.add_row(plain(label), text)
    return table
