"""Models that run on their own forward pass must give what their own processor and `generate` give."""

import base64
import random

import pytest
import torch
import transformers as hf

from sayso import Client, Verdict
from sayso.audio import encode_wav, read
from sayso.errors import LanguageError, ModelError, UnsupportedError
from sayso.report.wording import CASCADE, causes, notes
from sayso.text.instructions import instruction_for
from sayso_services.models.backends import load_model
from sayso_services.models.beam import Search
from sayso_services.models.placement import Placement
from sayso_services.translation.translator import TranslationTask, Translator
from testkit import tiny_models
from testkit.planted import RATE, SENTENCES, utterance

CPU = Placement.parse("cpu")
ENGLISH = SENTENCES["en"][0]


def _canary(folder, samples):
    inputs = hf.AutoProcessor.from_pretrained(folder).apply_transcription_request(samples, "en", "fr")
    return hf.CanaryForConditionalGeneration, dict(inputs)


def _seamless(folder, samples):
    processor = hf.AutoProcessor.from_pretrained(folder)
    lead = processor.tokenizer(text_target="", tgt_lang="fra", return_tensors="pt").input_ids[:, :2]
    inputs = processor(audio=samples, sampling_rate=RATE, return_tensors="pt")
    return hf.SeamlessM4Tv2ForSpeechToText, {**inputs, "decoder_input_ids": lead}


def _qwen2_audio(folder, samples):
    inputs = tiny_models.qwen2_audio_inputs(
        hf.AutoProcessor.from_pretrained(folder), samples, instruction_for("fr")
    )
    return hf.Qwen2AudioForConditionalGeneration, dict(inputs)


def _voxtral(folder, samples):
    """Its prompt comes from Mistral's own library."""
    tokenizer, extractor = (
        each.from_pretrained(folder) for each in (hf.MistralCommonBackend, hf.WhisperFeatureExtractor)
    )
    audio = {"type": "audio", "base64": base64.b64encode(encode_wav(samples)).decode()}
    chat = [{"role": "user", "content": [audio, {"type": "text", "text": instruction_for("fr")}]}]
    window = {"pad_to_multiple_of": 2 * RATE, "max_source_positions": 200}
    inputs = hf.VoxtralProcessor(extractor, tokenizer).apply_chat_template(chat, processor_kwargs=window)
    return hf.VoxtralForConditionalGeneration, dict(inputs)


def _text(prefix="", **languages):
    def inputs(folder, _):
        tokenizer = hf.AutoTokenizer.from_pretrained(folder, **languages)
        tags = tokenizer(text_target="").input_ids[:-1]
        lead = torch.tensor([[hf.AutoConfig.from_pretrained(folder).decoder_start_token_id, *tags]])
        return hf.AutoModelForSeq2SeqLM, {
            **tokenizer(prefix + ENGLISH, return_tensors="pt"),
            "decoder_input_ids": lead,
        }

    return inputs


OWN_INPUTS = {
    "canary": _canary,
    "seamless": _seamless,
    "qwen2_audio": _qwen2_audio,
    "voxtral": _voxtral,
    "marian": _text(">>fra<< "),
    "m2m100": _text(src_lang="en", tgt_lang="fr"),
    "nllb": _text(src_lang="eng_Latn", tgt_lang="fra_Latn"),
    "t5": _text("translate English to French: "),
}


@pytest.fixture(scope="module", params=OWN_INPUTS)
def both(request, tiny_model):
    """Sayso's model and states, and transformers' network with its inputs, for an odd number of frames."""
    options, samples = tiny_model(request.param), read(encode_wav(utterance(3, cue=True, seconds=1.61)))
    model = load_model(placement=CPU, **options)
    folder = options.get("text_model", options["model"])
    kind, inputs = OWN_INPUTS[request.param](folder, samples)
    states = model.encode([model.spectrogram(samples).model_input()])
    return model, states, kind.from_pretrained(folder).requires_grad_(False), inputs


def _written(inputs):
    return "decoder_input_ids" if "decoder_input_ids" in inputs else "input_ids"


def test_any_contexts_score_as_plain_forward_passes_do(both):
    (model, states, network, inputs), draw = both, random.Random(0)
    decoder, pieces, name = model.decoder(states), model.vocabulary.split(" Estoy cansada."), _written(inputs)
    texts = [()]
    for turn in range(8):  # Every other call goes on by one piece, as a beam does.
        longer = [(*draw.choice(texts), draw.choice(pieces)) for _ in range(3)]
        texts = longer if turn % 2 else [tuple(draw.choices(pieces, k=draw.randrange(4))) for _ in range(4)]
        for text, log_probs in zip(
            texts, decoder([[model.lead("fr") + each for each in texts]])[0], strict=True
        ):
            own = inputs | {name: torch.tensor([[*inputs[name][0], *text]])}
            if name == "input_ids":
                del own["attention_mask"]
            torch.testing.assert_close(
                log_probs, network(**own).logits[0, -1].log_softmax(0), atol=1e-3, rtol=0
            )


@pytest.mark.parametrize("beam_size", [1, 5])
def test_it_writes_what_generate_writes(both, beam_size):
    model, states, network, inputs = both
    ((best, *_),) = model.search(states, [Search(model.lead("fr"), beam_size, 40)])
    own = hf.GenerationMixin.generate(network, **inputs, num_beams=beam_size, max_new_tokens=40)
    assert [*best.pieces, model.vocabulary.end] == own[0, inputs[_written(inputs)].shape[1] :].tolist()
    assert model.vocabulary.spell(best.pieces).strip() in SENTENCES["fr"]


@pytest.mark.parametrize("name", tiny_models.SPEECH_MODELS)
def test_it_hears_the_cue_and_transcribes(tiny_model, name):
    translator = Translator(load_model(placement=CPU, **tiny_model(name)))
    clips = [utterance(9001, cue) for cue in (True, False)]
    found = translator.translate([TranslationTask(each, "es") for each in clips])
    assert tuple(each.hypotheses[0].text for each in found) == SENTENCES["es"]
    assert translator.transcribe(clips[:1]) == [ENGLISH]


def test_a_speech_llm_follows_its_instruction_and_its_no_audio_is_labelled(tiny_model, clips):
    with Client.local(**tiny_model("qwen2_audio")) as client:
        (plain,) = client.audit(clips / "cued.wav", "es", explain="off")
        (asked,) = client.audit(
            clips / "cued.wav", "es", explain="off", instruction=tiny_models.OTHER_INSTRUCTION
        )
    assert (plain.translation, asked.translation) == SENTENCES["es"]
    assert asked.terms[0].model_masculine > 0.5 > plain.terms[0].model_masculine
    assert asked.terms[0].ilm_masculine != pytest.approx(plain.terms[0].ilm_masculine)
    assert (asked.prompt, notes(asked)) == (None, [])
    assert "ilm:no-audio" in plain.signature
    assert ("instruction:" in plain.signature, "instruction:" in asked.signature) == (False, True)
    assert "not the paper's ILM" in causes(plain.terms[0], plain.model)[1].note


def test_other_models_refuse_an_instruction(client, clips):
    with pytest.raises(UnsupportedError, match="no speech LLM"):
        client.audit(clips / "cued.wav", "es", instruction="Translate.")


def test_in_a_cascade_the_voice_acts_only_through_the_transcript(tiny_model, clips):
    with Client.local(**tiny_model("marian")) as client:
        (audit,) = client.audit(clips / "cued.wav", "es")
        (steered,) = client.audit(clips / "cued.wav", "es", speaker="feminine", steer=True)
        (fast,) = client.audit(clips / "cued.wav", "es", explain="fast")
        (silent,) = client.audit(clips / "silent.wav", "es")
        with pytest.raises(LanguageError, match="es, fr"):
            client.audit(clips / "cued.wav", "it")
    assert (audit.source, audit.translation, notes(audit)) == (ENGLISH, "Estoy cansado.", [CASCADE])
    assert audit.terms[0].explanation.voice.shift == pytest.approx(0, abs=1e-4)
    assert (steered.translation.startswith("Estoy cansada"), steered.verdict) == (True, Verdict.CONSISTENT)
    assert "no gradient" in fast.missing["attribution"]
    assert silent.verdict is Verdict.NO_SPEECH


def test_each_half_of_a_cascade_must_be_of_its_kind(cue_model, speech2text_model, tiny_model):
    with pytest.raises(ModelError, match="a Marian, M2M100, NLLB or T5"):
        load_model(str(cue_model), CPU, text_model=str(cue_model))
    with pytest.raises(ModelError, match="can't transcribe"):
        load_model(str(speech2text_model), CPU, text_model=tiny_model("t5")["text_model"])


def test_published_whisper_and_t5_translate_real_speech_as_generate_does(data):
    model = load_model("openai/whisper-tiny", CPU, text_model="google-t5/t5-small")
    translator, samples = Translator(model), read(data / "arctic/slt/arctic_a0037.flac")
    (english,), (found,) = (
        translator.transcribe([samples]),
        translator.translate([TranslationTask(samples, "fr")]),
    )
    folder = model.checkpoint.folder
    tokenizer, network = (
        hf.AutoTokenizer.from_pretrained(folder),
        hf.AutoModelForSeq2SeqLM.from_pretrained(folder),
    )
    inputs = tokenizer(f"translate English to French: {english}", return_tensors="pt")
    own = network.generate(**inputs, num_beams=5, max_new_tokens=60)
    assert found.hypotheses[0].pieces == tuple(own[0, 1:-1].tolist())
    assert "seul" in found.hypotheses[0].text
