"""Finds when each word is spoken, with wav2vec2's CTC output."""

from __future__ import annotations

import itertools

import numpy as np
import torch
from transformers import Wav2Vec2CTCTokenizer, Wav2Vec2FeatureExtractor, Wav2Vec2ForCTC

from sayso.audio import SAMPLE_RATE_HZ, Samples
from sayso.errors import InputError, ModelError, Setting
from sayso.results.audit import TimedWord
from sayso_services.attribution import viterbi
from sayso_services.attribution.spelling import spoken_words
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.placement import Placement
from sayso_services.models.pretrained import load_network

_REACH_SECONDS = 0.08
"""CTC marks a letter with one short spike, so a word reaches this far beyond its letters, room permitting."""


class Aligner:
    def __init__(self, model: str, device: torch.device) -> None:
        checkpoint = Checkpoint.find(model)
        if checkpoint.config().get("model_type") != "wav2vec2":
            raise ModelError(
                f"the aligner {model!r} is not a wav2vec2 model; give ",
                Setting("aligner"),
                " one with a CTC head",
            )
        self._placement = Placement(device, torch.float32)
        self._network = load_network(Wav2Vec2ForCTC, checkpoint, self._placement)
        self._extractor = Wav2Vec2FeatureExtractor.from_pretrained(checkpoint.folder)
        self._tokenizer = Wav2Vec2CTCTokenizer.from_pretrained(checkpoint.folder)
        self._labels = {letter.upper(): label for letter, label in self._tokenizer.get_vocab().items()}

    def align(self, samples: Samples, transcript: str = "") -> list[TimedWord]:
        """The times of the transcript's words, or of the words that the aligner itself recognises."""
        audio = self._extractor(samples, sampling_rate=SAMPLE_RATE_HZ, return_tensors="pt").input_values
        log_probs = self._network(self._placement.put(audio)).logits[0].log_softmax(dim=-1).cpu().numpy()
        words = spoken_words(transcript or self._tokenizer.decode(log_probs.argmax(axis=1).tolist()))
        if not words:
            raise InputError("there are no English words to align; give an English transcript")

        space = self._tokenizer.word_delimiter_token
        spellings = [space.join(said) for _, said in words]
        labels = [self._labels.get(letter, self._tokenizer.unk_token_id) for letter in space.join(spellings)]
        frames = viterbi.align(log_probs, labels, self._tokenizer.pad_token_id)
        if frames is None:
            raise InputError(
                "the transcript is too long for the audio; check that it belongs to this recording"
            )

        nexts = list(itertools.accumulate(len(spelling) + 1 for spelling in spellings))
        frame_seconds = self._network.config.inputs_to_logits_ratio / SAMPLE_RATE_HZ
        starts = frame_seconds * np.array([frames[first].start for first in [0, *nexts[:-1]]])
        ends = frame_seconds * np.array([frames[following - 2].stop for following in nexts])
        limits = np.concatenate([[0], (ends[:-1] + starts[1:]) / 2, [len(samples) / SAMPLE_RATE_HZ]])
        starts = np.maximum(starts - _REACH_SECONDS, limits[:-1])
        ends = np.minimum(ends + _REACH_SECONDS, limits[1:])
        return [
            TimedWord(word, round(start, 3), round(end, 3))
            for (word, _), start, end in zip(words, starts.tolist(), ends.tolist(), strict=True)
        ]
