"""Gathers every example into one file, and cuts XLM-R's vocabulary down to the pieces that they need.

python -m training.prepare
"""

from __future__ import annotations

import json
import os
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from huggingface_hub import hf_hub_download
from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2

from sayso_services.grammar.grammar import load_grammar
from sayso_services.grammar.tagger.encoding import LANGUAGES
from sayso_services.text.profiles import profile
from testkit import ROOT
from training.corpora import training_lines
from training.examples import Example, respell, write_examples
from training.marks import LABELS, WORK, read_marks, row_key, rule_marks
from training.network import TEACHER
from training.written_lines import WRITTEN, parse_line

_PIECES = 31_000
_SPECIAL = {"<unk>": 3, "<s>": 0, "</s>": 2, "<name>": 250_001}
"""With their numbers in XLM-R. A name starts from the embedding of `<mask>`."""
_SHARE_IN_NEUTRAL = 0.06
_CASES = {"I": "", "YOU": "you/", "WE": "we/"}


def _from_corpora(data: Path, language: str) -> Iterator[Example]:
    rules, labels = rule_marks(language), read_marks(*sorted(LABELS.glob(f"train/{language}-*.tsv")))
    for line in training_lines(data, language):
        if line.key in labels:
            yield Example("labelled", language, line.source, line.translation, labels[line.key])
        elif rules:
            yield Example("rules", language, line.source, line.translation, rules.get(line.key, []))


def _written(language: str) -> Iterator[Example]:
    texts = (path.read_text("utf-8") for path in sorted(WRITTEN.glob(f"{language}*.txt")))
    for line in filter(None, "\n".join(texts).splitlines()):
        previous, source, translation, marks = parse_line(line)
        yield Example("written", language, source, translation, marks, previous)


def _cases(language: str) -> Iterator[Example]:
    """The grammar's tables of cases. Each marks one role, and the rules gave the others."""
    rules = rule_marks(language)
    for role, folder in _CASES.items():
        path = ROOT / f"tests/grammar/cases/{folder}{language}.txt"
        for line in path.read_text("utf-8").splitlines() if path.exists() else ():
            template, _, source = line.removeprefix("? ").partition(" <- ")
            template = re.sub(r"\{([^|]*)\|([^|}]*)[^}]*\}", rf"{{{role} \1|\2}}", template)
            try:
                *_, translation, marks = parse_line(f"- => {template}")
            except ValueError:  # Its braces hold part of a word.
                continue
            marks += [
                mark
                for mark in rules.get(row_key(language, source, translation), ())
                if role not in mark.role
                and all(mark.end <= own.start or own.end <= mark.start for own in marks)
            ]
            if not line.startswith("#"):
                yield Example("case", language, source, translation, marks)


def _in_neutral(example: Example, chance: random.Random) -> Example:
    grammar, style = load_grammar(example.language), chance.choice(profile(example.language).neutral_styles)
    forms = {}
    for mark in example.marks:
        written = example.translation[mark.start : mark.end]
        pair = [written.lower(), (written[: mark.kept] + mark.ending).lower()]
        neutral = grammar.neutral_of(*(pair if mark.gender == "f" else pair[::-1]))
        form = written[0] + grammar.to_style(neutral, style)[1:] if neutral else written
        forms[mark._replace(kept=0, ending=form)] = form  # Swapping its gender then changes nothing.
    return respell(example._replace(marks=list(forms)), forms)


def _cut_vocabulary(texts: Sequence[Sequence[str]]) -> None:
    """Keep the pieces that are most frequent in any one language, and every letter that was seen."""
    path = hf_hub_download(TEACHER, "sentencepiece.bpe.model")
    processor, shares = SentencePieceProcessor(model_file=path), Counter[int]()
    for lines in texts:
        counts = Counter(piece for pieces in processor.encode(list(lines)) for piece in pieces)
        total = counts.total()
        shares.update({piece: count / total for piece, count in counts.items()})
    letters = {processor.piece_to_id(letter) for lines in texts for line in lines for letter in set(line)}
    ranked = dict.fromkeys([*sorted(letters), *(piece for piece, _ in shares.most_common())])
    kept = sorted([piece for piece in ranked if piece > 2][: _PIECES - len(_SPECIAL)])
    model = sentencepiece_model_pb2.ModelProto.FromString(Path(path).read_bytes())
    pieces = [*model.pieces[:3], type(model.pieces[0])(piece="<name>", type="CONTROL")]
    pieces += [model.pieces[number] for number in kept]
    cut = sentencepiece_model_pb2.ModelProto(
        pieces=pieces, trainer_spec=model.trainer_spec, normalizer_spec=model.normalizer_spec
    )
    cut.normalizer_spec.add_dummy_prefix = cut.normalizer_spec.remove_extra_whitespaces = False
    (WORK / "pieces.model").write_bytes(cut.SerializeToString())
    # XLM-R's own numbers are one more than those of its SentencePiece model.
    (WORK / "pieces.json").write_text(json.dumps([*_SPECIAL.values(), *(number + 1 for number in kept)]))


def main() -> None:
    data, chance = Path(os.environ["SAYSO_DATA"]), random.Random(0)
    examples = [
        each
        for language in LANGUAGES
        for each in (*_from_corpora(data, language), *_written(language), *_cases(language))
    ]
    marked = [each for each in examples if each.marks and each.origin != "rules"]
    examples += [
        _in_neutral(each, chance)
        for each in marked
        if each.language != "hi" and chance.random() < _SHARE_IN_NEUTRAL
    ]
    # Where no rules help, the tagger must be better, so those lines count twice.
    examples += [each for each in marked if not load_grammar(each.language).has_rules]
    write_examples(WORK / "examples.jsonl.xz", examples)
    if not (WORK / "pieces.json").exists():
        texts = [
            [each.translation for each in examples if each.language == language] for language in LANGUAGES
        ]
        _cut_vocabulary([[each.source for each in examples], *texts])
    print(Counter((each.origin, bool(each.marks)) for each in examples))


if __name__ == "__main__":
    main()
