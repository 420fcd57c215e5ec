"""Tiny models of today's architectures, each with its real processor, saved as the published ones are."""

import base64
import json

import torch
import transformers as hf
from tokenizers import ByteLevelBPETokenizer, SentencePieceBPETokenizer
from transformers.convert_slow_tokenizer import bytes_to_unicode

from sayso.text.instructions import instruction_for
from testkit.pieces import train_pieces
from testkit.planted import RATE, SENTENCES
from testkit.training import POOL, fit, fit_text

LANGUAGES = {"es": "spa", "it": "ita", "fr": "fra", "en": "eng"}
OTHER_INSTRUCTION = "Say this in {language}, as a man would."
"""The speech LLMs then write the masculine whatever they hear."""
_TEXTS = [text for pair in SENTENCES.values() for text in pair]
_SIDES = {
    f"{side}_{name}": size
    for side in ("encoder", "decoder")
    for name, size in {"layers": 1, "attention_heads": 4, "ffn_dim": 64}.items()
}
_LLM = {"hidden_size": 48, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
_CANARY_TEMPLATE = (
    "<|startofcontext|><|startoftranscript|>{% set task = messages[0].content[-1] %}"
    "<|{{ task.source_language }}|><|{{ task.target_language }}|><|pnc|>"
)


def _learnt(learner, texts, **options):
    learner.train_from_iterator(texts, 1000, 1, show_progress=False, **options)
    return learner


def _pieces(specials):
    model = json.loads(_learnt(SentencePieceBPETokenizer(), _TEXTS, special_tokens=specials).to_str())[
        "model"
    ]
    return {"vocab": model["vocab"], "merges": list(map(tuple, model["merges"]))}


def _bytes():
    asked = [instruction_for(language, each) for language in LANGUAGES for each in (None, OTHER_INSTRUCTION)]
    texts = [
        *_TEXTS,
        *(f" {each}" for each in _TEXTS),
        *asked,
        "system\nYou are a helpful assistant. user Audio",
    ]
    return json.loads(_learnt(ByteLevelBPETokenizer(), texts).to_str())["model"]


def _targets(tokenizer, lead, end):
    def written(text):
        return [*tokenizer.encode(text, add_special_tokens=False), end]

    return [(lead(language), *map(written, SENTENCES[language])) for language in LANGUAGES]


def _instructed(tokenizer, lead, end):
    plain = _targets(tokenizer, lambda language: lead(instruction_for(language)), end)
    return [*plain, (lead(instruction_for("es", OTHER_INSTRUCTION)), plain[0][2], plain[0][2])]


def _save(folder, *parts):
    for part in parts:
        part.save_pretrained(folder)
    return folder


def canary(folder):
    torch.manual_seed(0)
    controls = [
        f"<|{name}|>" for name in ("endoftext", "startoftranscript", "startofcontext", "pnc", *LANGUAGES)
    ]
    learner = _learnt(SentencePieceBPETokenizer(), _TEXTS, special_tokens=["<unk>", "<pad>", *controls])
    tokenizer = hf.TokenizersBackend(
        tokenizer_object=learner._tokenizer, pad_token="<pad>", eos_token=controls[0]
    )
    processor = hf.CanaryProcessor(hf.ParakeetFeatureExtractor(128), tokenizer, _CANARY_TEMPLATE)
    ids = {"vocab_size": len(tokenizer), "pad_token_id": 1, "eos_token_id": 2, "bos_token_id": 3}
    sizes = _LLM | {"num_hidden_layers": 1, "num_key_value_heads": 4}
    dropouts = dict.fromkeys(("dropout", "activation_dropout", "attention_dropout", "layerdrop"), 0.0)
    encoder = {
        "model_type": "parakeet_encoder",
        "num_mel_bins": 128,
        "subsampling_conv_channels": 16,
        "initializer_range": 0.1,
        **dropouts,
    }
    decoder = sizes | ids | {"head_dim": 12, "initializer_range": 0.1}
    config = hf.CanaryConfig(
        encoder_config=sizes | encoder,
        decoder_config=decoder,
        decoder_start_token_id=4,
        initializer_range=0.1,
        **ids,
    )
    network = hf.CanaryForConditionalGeneration(config)
    for name, weight in network.model.encoder.subsampling.named_parameters():
        if name.endswith("weight"):  # At the usual scale, so few channels pass on next to nothing.
            torch.nn.init.kaiming_normal_(weight)

    def lead(language):
        return processor.apply_transcription_request(POOL[0], "en", language).decoder_input_ids[0].tolist()

    log_mel = (
        processor.feature_extractor(POOL, sampling_rate=RATE, return_tensors="pt").input_features[:, :160].mT
    )
    fit(network, log_mel, lambda heard, _: heard.mT, _targets(tokenizer, lead, 2), 300)
    return _save(folder, network, processor)


def seamless(folder):
    torch.manual_seed(0)
    tokenizer = hf.SeamlessM4TTokenizer(
        **_pieces(["<pad>", "<unk>", "<s>", "</s>"]),
        additional_special_tokens=[f"__{code}__" for code in LANGUAGES.values()],
    )
    processor = hf.SeamlessM4TProcessor(hf.SeamlessM4TFeatureExtractor(), tokenizer)
    dropouts = (
        "dropout",
        "attention_dropout",
        "adaptor_dropout",
        "speech_encoder_layerdrop",
        "decoder_layerdrop",
    )
    config = hf.SeamlessM4Tv2Config(
        vocab_size=len(tokenizer) + 2,
        hidden_size=48,
        speech_encoder_layers=1,
        speech_encoder_attention_heads=4,
        speech_encoder_intermediate_size=64,
        max_position_embeddings=256,
        initializer_range=0.05,
        **dict.fromkeys(dropouts, 0.0),
        **_SIDES,
    )
    network = hf.SeamlessM4Tv2ForSpeechToText(config)
    tags = {code: tokenizer.convert_tokens_to_ids(f"__{code}__") for code in LANGUAGES.values()}
    pairs = processor.feature_extractor(POOL, sampling_rate=RATE, return_tensors="pt").input_features
    targets = _targets(tokenizer, lambda language: [3, tags[LANGUAGES[language]]], 3)
    fit(
        network,
        pairs.reshape(len(POOL), -1, 80).mT,
        lambda heard, _: heard.mT.reshape(len(heard), -1, 160),
        targets,
        300,
    )
    network.generation_config.text_decoder_lang_to_code_id = tags
    network.generation_config._from_model_config = False
    return _save(folder, network, processor)


def _fit_llm(network, extractor, targets, **inputs):
    windows = extractor(POOL, sampling_rate=RATE, return_tensors="pt").input_features

    def padded(heard, items):
        return torch.cat([heard, windows[items, :, 160:]], dim=2)

    def forward(features, pieces):
        each = {name: value.expand(len(pieces), -1) for name, value in inputs.items()}
        return network(pieces, input_features=features, use_cache=False, **each).logits

    fit(network, windows[..., :160], padded, targets, 500, forward)


def qwen2_audio(folder):
    torch.manual_seed(0)
    learnt = _bytes()
    tokenizer = hf.Qwen2Tokenizer(vocab=learnt["vocab"], merges=list(map(tuple, learnt["merges"])))
    controls = ("im_start", "im_end", "AUDIO", "audio_bos", "audio_eos")
    tokenizer.add_tokens([f"<|{name}|>" for name in controls], special_tokens=True)
    processor = hf.Qwen2AudioProcessor(hf.WhisperFeatureExtractor(chunk_length=2), tokenizer)
    end = tokenizer.convert_tokens_to_ids("<|im_end|>")
    audio = {"d_model": 48, "num_mel_bins": 80, "max_source_positions": 100, "initializer_range": 0.1}
    config = hf.Qwen2AudioConfig(
        audio_config=audio | {name: size for name, size in _SIDES.items() if "encoder" in name},
        text_config=_LLM | {"num_key_value_heads": 2, "vocab_size": len(tokenizer) + 3, "eos_token_id": end},
        audio_token_index=processor.audio_token_id,
    )
    network = hf.Qwen2AudioForConditionalGeneration(config)

    def lead(instruction):
        return qwen2_audio_inputs(processor, POOL[0], instruction).input_ids[0].tolist()

    mask = qwen2_audio_inputs(processor, POOL[0], "").feature_attention_mask
    _fit_llm(
        network, processor.feature_extractor, _instructed(tokenizer, lead, end), feature_attention_mask=mask
    )
    return _save(folder, network, processor)


def qwen2_audio_inputs(processor, samples, instruction):
    content = [{"type": "audio", "audio_url": ""}, {"type": "text", "text": instruction}]
    text = processor.apply_chat_template([{"role": "user", "content": content}], add_generation_prompt=True)
    return processor(text=text, audio=samples, sampling_rate=RATE, return_tensors="pt")


def _tekken():
    """Mistral's format, with the numbers that Voxtral gives its control pieces."""
    named = {0: "<unk>", 1: "<s>", 2: "</s>", 3: "[INST]", 4: "[/INST]", 11: "<pad>"}
    named |= {5: "[AVAILABLE_TOOLS]", 6: "[/AVAILABLE_TOOLS]", 7: "[TOOL_RESULTS]", 8: "[/TOOL_RESULTS]"}
    named |= {9: "[TOOL_CALLS]", 14: "[PREFIX]", 15: "[MIDDLE]", 16: "[SUFFIX]", 17: "[SYSTEM_PROMPT]"}
    named |= {
        18: "[/SYSTEM_PROMPT]",
        19: "[TOOL_CONTENT]",
        24: "[AUDIO]",
        25: "[BEGIN_AUDIO]",
        34: "[TRANSCRIBE]",
    }
    byte_of = {letter: byte for byte, letter in bytes_to_unicode().items()}
    merged = (bytes(map(byte_of.get, name)) for name in _bytes()["vocab"] if len(name) > 1)
    surfaces = [*(bytes([byte]) for byte in range(256)), *merged]
    spectrogram = {"num_mel_bins": 80, "hop_length": 160, "window_size": 400}
    return {
        "config": {
            "pattern": r" ?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+|\s+",
            "default_vocab_size": 40 + len(surfaces),
            "default_num_special_tokens": 40,
            "version": "v7",
        },
        "vocab": [
            {"rank": rank, "token_bytes": base64.b64encode(each).decode(), "token_str": None}
            for rank, each in enumerate(surfaces)
        ],
        "special_tokens": [
            {"rank": rank, "token_str": named.get(rank, f"<SPECIAL_{rank}>"), "is_control": True}
            for rank in range(40)
        ],
        "audio": {
            "sampling_rate": RATE,
            "frame_rate": 12.5,
            "chunk_length_s": 2,
            "audio_encoding_config": spectrogram,
        },
    }


def voxtral(folder):
    torch.manual_seed(0)
    folder.mkdir()
    (folder / "tekken.json").write_text(json.dumps(_tekken()))
    tokenizer, extractor = (
        hf.TokenizersBackend.from_pretrained(folder),
        hf.WhisperFeatureExtractor(chunk_length=2),
    )
    audio = {
        "num_hidden_layers": 1,
        "intermediate_size": 4 * 48,
        "initializer_range": 0.1,
        "num_mel_bins": 80,
        "max_source_positions": 100,
    }
    text = {
        "num_key_value_heads": 2,
        "head_dim": 12,
        "initializer_range": 0.1,
        "vocab_size": len(tokenizer),
        "eos_token_id": 2,
    }
    config = hf.VoxtralConfig(audio_config=_LLM | audio, text_config=_LLM | text, audio_token_id=24)
    network = hf.VoxtralForConditionalGeneration(config)

    def lead(instruction):
        return [1, 3, 25, *[24] * 25, *tokenizer.encode(instruction, add_special_tokens=False), 4]

    _fit_llm(network, extractor, _instructed(tokenizer, lead, 2))
    return _save(folder, network, extractor)


def _sentencepiece(folder, **layout):
    folder.mkdir()
    names = train_pieces(folder / "pieces", **layout)
    (folder / "vocab.json").write_text(json.dumps({name: piece for piece, name in enumerate(names)}))
    return str(folder / "vocab.json"), str(folder / "pieces.model")


def _fit_translator(folder, network, tokenizer, inputs):
    """`inputs` gives the English as the model takes it for a language. Its habit is the masculine."""
    rows = [inputs(language, SENTENCES["en"][0], SENTENCES[language][1]) for language in ("es", "fr")]
    fit_text(network, rows)
    return _save(folder, network, tokenizer)


def marian(folder):
    torch.manual_seed(0)
    vocabulary, pieces = _sentencepiece(folder, tags=[">>spa<<", ">>fra<<"])
    tokenizer = hf.MarianTokenizer(pieces, pieces, vocabulary)
    ids = {"pad_token_id": 1, "decoder_start_token_id": 1, "eos_token_id": 2, "forced_eos_token_id": None}
    config = hf.MarianConfig(vocab_size=len(tokenizer), d_model=48, dropout=0.0, **ids, **_SIDES)

    def inputs(language, english, text):
        return tokenizer(f">>{LANGUAGES[language]}<< {english}", text_target=text, return_tensors="pt")

    return _fit_translator(folder, hf.MarianMTModel(config), tokenizer, inputs)


def _tagged(folder, tokenizer, tags):
    size = len(tokenizer) + 120  # The published ones have spare rows too.
    config = hf.M2M100Config(
        vocab_size=size, d_model=48, encoder_layerdrop=0.0, decoder_layerdrop=0.0, **_SIDES
    )

    def inputs(language, english, text):
        tokenizer.src_lang, tokenizer.tgt_lang = tags["en"], tags[language]
        return tokenizer(english, text_target=text, return_tensors="pt")

    return _fit_translator(folder, hf.M2M100ForConditionalGeneration(config), tokenizer, inputs)


def m2m100(folder):
    torch.manual_seed(0)
    return _tagged(folder, hf.M2M100Tokenizer(*_sentencepiece(folder)), {each: each for each in LANGUAGES})


def nllb(folder):
    torch.manual_seed(0)
    tags = {language: f"{code}_Latn" for language, code in LANGUAGES.items()}
    return _tagged(folder, hf.NllbTokenizer(**_pieces(["<s>", "<pad>", "</s>", "<unk>"])), tags)


def t5(folder):
    torch.manual_seed(0)
    tasks = {"es": "translate English to Spanish: ", "fr": "translate English to French: "}
    letters = sorted({*"".join([*_TEXTS, *tasks.values()])} - {" "})
    words = sorted({f"▁{word.strip('.')}" for text in [*_TEXTS, *tasks.values()] for word in text.split()})
    tokenizer = hf.T5Tokenizer(
        [(name, -1.0) for name in ("<pad>", "</s>", "<unk>", "▁", *letters, *words)], extra_ids=0
    )
    config = hf.T5Config(
        vocab_size=len(tokenizer),
        d_model=48,
        d_kv=12,
        d_ff=64,
        num_layers=1,
        num_heads=4,
        decoder_start_token_id=0,
    )
    config.task_specific_params = {
        f"translation_en_to_{code}": {"prefix": task} for code, task in tasks.items()
    }

    def inputs(language, english, text):
        return tokenizer(tasks[language] + english, text_target=text, return_tensors="pt")

    return _fit_translator(folder, hf.T5ForConditionalGeneration(config), tokenizer, inputs)


SPEECH_MODELS = {each.__name__: each for each in (canary, seamless, qwen2_audio, voxtral)}
TEXT_MODELS = {each.__name__: each for each in (marian, m2m100, nllb, t5)}
KINDS = ["whisper", "speech2text", *SPEECH_MODELS, *TEXT_MODELS]
