"""A real SentencePiece model, laid out as fairseq's speech recipes do it."""

import sentencepiece

from testkit.planted import SENTENCES

MUSTC_LANGUAGES = ("pt", "fr", "ru", "nl", "ro", "it", "es", "de")


def train_pieces(prefix, tags=tuple(f"<lang:{language}>" for language in MUSTC_LANGUAGES)):
    """Writes `prefix.model`, and returns the names of its pieces in order."""
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(text for pair in SENTENCES.values() for text in pair),
        model_prefix=str(prefix),
        model_type="bpe",
        vocab_size=90,
        character_coverage=1.0,
        user_defined_symbols=list(tags),
        bos_id=0,
        pad_id=1,
        eos_id=2,
        unk_id=3,
        minloglevel=2,
    )
    model = sentencepiece.SentencePieceProcessor(model_file=f"{prefix}.model")
    return [model.id_to_piece(piece) for piece in range(len(model))]
