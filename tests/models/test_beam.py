import torch

from sayso_services.models.beam import Search, beam_search
from sayso_services.models.vocabulary import Vocabulary

END, A, B, CONTROL = range(4)
VOCABULARY = Vocabulary([b"", b" a", b" b", b""], split=None, end=END)


def search(chances, beam_size, max_pieces=20):
    def decoder(contexts):
        return torch.tensor([[chances(context[1:]) for context in contexts[0]]]).log()

    return [
        each.pieces
        for each in beam_search(decoder, VOCABULARY, [Search((CONTROL,), beam_size, max_pieces)])[0]
    ]


def test_a_beam_finds_what_greedy_search_misses():
    table = {(): [0, 0.6, 0.4, 0], (A,): [0.4, 0.3, 0.3, 0]}
    assert search(lambda written: table.get(written, [0.98, 0.01, 0.01, 0]), 1) == [(A,)]
    assert search(lambda written: table.get(written, [0.98, 0.01, 0.01, 0]), 2)[0] == (B,)


def test_no_five_gram_is_written_twice():
    assert search(lambda _: [0.06, 0.9, 0.04, 0], 1) == [(A,) * 5]


def test_a_search_ends_at_its_limit():
    assert search(lambda _: [0.01, 0.9, 0.09, 0], 1, max_pieces=3) == [(A,) * 3]


def test_neither_a_control_piece_nor_an_empty_text_is_written():
    assert search(lambda _: [0.3, 0.06, 0.04, 0.6], 1) == [(A,)]


def test_poor_candidates_that_end_early_do_not_cut_the_best_one_short():
    text = (A, B, B, A, A, B, A)

    def chances(written):
        if written != text[: len(written)] or written == text:
            return [0.98, 0.01, 0.01, 0]
        return [0.06, 0.9, 0.04, 0] if text[len(written)] == A else [0.06, 0.04, 0.9, 0]

    assert search(chances, 2)[0] == text
