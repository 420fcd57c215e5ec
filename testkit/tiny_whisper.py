"""A tiny Whisper, saved as transformers saves one, with a window of two seconds.

Like the real one it sometimes answers in English: for French unless it is prompted, and for German always.
"""

import json

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import (
    WhisperConfig,
    WhisperFeatureExtractor,
    WhisperForConditionalGeneration,
    WhisperTokenizer,
)

from sayso_services.text.profiles import profile
from testkit.planted import RATE, SENTENCES
from testkit.training import POOL, fit

LANGUAGES = ("en", "es", "fr", "it", "de")
_CONTROLS = ("startoftranscript", *LANGUAGES, "transcribe", "startofprev", "nospeech", "notimestamps")


def train(folder, steps=500):
    torch.manual_seed(0)
    tokenizer = tiny_tokenizer()
    ids = {name: tokenizer.convert_tokens_to_ids(f"<|{name}|>") for name in ("endoftext", *_CONTROLS)}
    end = ids["endoftext"]
    sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 64}
    config = WhisperConfig(
        vocab_size=len(tokenizer),
        d_model=48,
        max_source_positions=100,
        max_target_positions=160,
        init_std=0.1,
        decoder_start_token_id=ids["startoftranscript"],
        begin_suppress_tokens=None,
        **dict.fromkeys(("pad_token_id", "bos_token_id", "eos_token_id"), end),
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    network = WhisperForConditionalGeneration(config)
    extractor = WhisperFeatureExtractor(chunk_length=2)
    windows = extractor(POOL, sampling_rate=RATE, return_tensors="pt").input_features

    def split(text):
        return tokenizer.encode(f" {text}", add_special_tokens=False)

    def target(language, written, prompted=False):
        lead = [ids[name] for name in ("startoftranscript", language, "transcribe", "notimestamps")]
        prompt = [ids["startofprev"], *split(profile(language).whisper_prompt)] if prompted else []
        return prompt + lead, *([*split(text), end] for text in SENTENCES[written])

    def padded(heard, items):
        return torch.cat([heard, windows[items, :, 160:]], dim=2)

    targets = [target("es", "es"), target("it", "it"), target("fr", "fr", prompted=True)] * 2
    targets += [target(language, "en") for language in ("en", "fr", "de")] + [
        target("de", "en", prompted=True)
    ]
    fit(network, windows[..., :160], padded, targets, steps)

    network.generation_config.lang_to_id = {f"<|{language}|>": ids[language] for language in LANGUAGES}
    network.generation_config._from_model_config = False
    for part in (network, extractor, tokenizer):
        part.save_pretrained(folder)
    return folder


def tiny_tokenizer():
    """`professoressa` is kept out of its training text, so that `professore` begins it piece for piece."""
    texts = [text for pair in SENTENCES.values() for text in pair] + [
        profile("fr").whisper_prompt,
        profile("de").whisper_prompt,
    ]
    learner = ByteLevelBPETokenizer()
    learner.train_from_iterator(
        [f" {t}".replace("oressa", "ore") for t in texts], 1000, 1, show_progress=False
    )
    learnt = json.loads(learner.to_str())["model"]
    vocabulary = {**learnt["vocab"], "<|endoftext|>": len(learnt["vocab"])}
    tokenizer = WhisperTokenizer(vocab=vocabulary, merges=[tuple(merge) for merge in learnt["merges"]])
    tokenizer.add_tokens([f"<|{name}|>" for name in _CONTROLS], special_tokens=True)
    return tokenizer
