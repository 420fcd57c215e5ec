"""Mines one batch of sentence pairs. It runs in a process of the service's pool, so takes and gives bytes."""

from __future__ import annotations

from collections.abc import Mapping

from sayso.errors import LanguageError
from sayso.text.language_tags import primary_language
from sayso.transport.wire import GENDERS
from sayso.v1 import grammar_pb2 as pb
from sayso_services.mining.parses import entity_of, gendered_words
from sayso_services.mining.pipelines import default_pipeline, load_pipeline, signature
from sayso_services.mining.title_copy import Copy, has_binary_pronoun, title_copies
from sayso_services.text.frequency import frequencies
from sayso_services.text.language import is_wrong_language

_PARSED_AT_ONCE = 128


def mine(pipelines: Mapping[str, str], packed: bytes) -> bytes:
    request, response = pb.MineRequest.FromString(packed), pb.MineResponse()
    language = primary_language(request.language)
    if language == "en" or not frequencies(language):
        raise LanguageError(
            f"can't mine translations from English into {language!r}; "
            "choose another language that wordfreq has a list for"
        )
    found: dict[int, list[Copy]] = {}
    for pair, (source, translation) in enumerate(zip(request.sources, request.translations, strict=True)):
        if is_wrong_language(translation, language) or is_wrong_language(source, "en"):
            response.wrong_language.append(pair)
            continue
        if has_binary_pronoun(source):
            response.with_pronoun.append(pair)
        if names := title_copies(source, translation):
            found[pair] = names
    for pair, names in found.items():
        for name in names:
            response.names.add(pair=pair, text=name.text, start=name.start)
    if request.parse:
        _parse(pipelines, language, request, found, response)
    return response.SerializeToString()


def _parse(
    pipelines: Mapping[str, str],
    language: str,
    request: pb.MineRequest,
    found: Mapping[int, list[Copy]],
    response: pb.MineResponse,
) -> None:
    recogniser, parser = (
        load_pipeline(pipelines.get(each) or default_pipeline(each), each, component)
        for each, component in (("en", "ner"), (language, "parser"))
    )
    response.pipelines.extend(map(signature, (recogniser, parser)))
    messages = iter(response.names)
    with recogniser.memory_zone(), parser.memory_zone():  # Otherwise they keep every word that they see.
        sources = recogniser.pipe((request.sources[pair] for pair in found), batch_size=_PARSED_AT_ONCE)
        translations = parser.pipe((request.translations[pair] for pair in found), batch_size=_PARSED_AT_ONCE)
        for names, source, translation in zip(found.values(), sources, translations, strict=True):
            for name, words in zip(names, gendered_words(names, translation, request.subtree), strict=True):
                message = next(messages)
                message.entity = entity_of(name, source)
                for token, gender in words:
                    message.words.add(text=token.text, gender=GENDERS.pack(gender))
