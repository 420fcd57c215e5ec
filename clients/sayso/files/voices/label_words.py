"""Words that help to tell a speaker's label from text. A file is read before its language is looked at."""

from __future__ import annotations

import re


def _words(*lines: str) -> frozenset[str]:
    return frozenset(word for line in lines for word in line.split())


NAME_PARTICLES = _words(
    "de del la las los y e da das di della du le van von der den ter ten zu bin ibn al el dos do af"
)

OPENERS = _words(
    "mira mire miren oye oiga escucha bueno dijo dije digo pensé nota ojo imagina ejemplo pregunta respuesta",
    "primero segundo resultado problema verás recuerda",
    "regarde regardez écoute écoutez bon voilà bref note attention exemple question",
    "réponse résultat imaginez",
    "guarda guardi senti senta ascolta allora ecco disse dissi attenzione esempio domanda risposta risultato",
    "schau also kurz achtung beispiel frage antwort ergebnis hinweis erstens zweitens",
    "look listen well example answer",
)
"""Words before a colon that are no names."""

HEADINGS = _words(
    "asunto fecha de para cc cco re rv fw fwd pd p.d ps p.s ref referencia remitente destinatario dirección",
    "teléfono tel correo email e-mail firma tema título nombre lugar hora posdata atentamente saludos",
    "error aviso advertencia atención consejo importante información objetivo capítulo paso parte uso",
    "objet date pj destinataire expéditeur adresse téléphone titre nom sujet lieu cordialement",
    "erreur avertissement remarque conseil astuce important information objectif chapitre étape partie",
    "oggetto data da mittente destinatario indirizzo telefono titolo nome luogo allegato",
    "errore avviso suggerimento obiettivo capitolo passo",
    "betreff betr datum von an absender empfänger anlage anhang telefon titel name thema ort",
    "fehler warnung tipp wichtig ziel kapitel schritt teil",
    "assunto endereço telefone anexo erro dica atenção observação",
    "temat od do adres dotyczy tytuł błąd uwaga ostrzeżenie wskazówka rozdział krok przykład",
    "тема дата от кому адрес телефон ошибка внимание предупреждение примечание совет глава шаг пример",
    "subject from to warning note tip hint info chapter step part title",
)
"""The fields of a letter and the headings of a notice, alone or with a number: "Asunto:", "Paso 2:"."""

GREETINGS = re.compile(
    r"(?:(?:mi|mon|ma|mes|mia|mio|meine?|meu|minha|muy) )?"
    r"(?:querid[oa]s?|estimad[oa]s?|apreciad[oa]s?|distinguid[oa]s?|señor(?:a|es)? m[ií]|hola|buen[oa]s"
    r"|chers?|chères?|bonjour|salut|car[oaie]|carissim[oaie]|gentil[ei]|gentilissim[oaie]|egregi[oa]?|ciao"
    r"|liebe[rs]?|sehr|hallo|guten|prezad[oa]s?|olá|drog[ia]|drodzy|szanown[yai]|kochan[yai]|cześć"
    r"|дорог(?:ой|ая|ие)|уважаем(?:ый|ая|ые)|здравствуй(?:те)?|привет|dear|hello|hi)\b[ ,]+\w",
    re.IGNORECASE,
)
"""How a letter opens, with whom it is to: "Querida Marta:"."""

SOUNDS = re.compile(
    r"m[uú]si|ap+la[uo]|beifall"
    r"|ris[ae]|r[ií]e|rire|rit\b|ride|lach|gelächter|laugh"
    r"|s[ou]s?pir|seufz|sigh|llor|pleur|piang|grit"
    r"|tos\b|tose|toux|tousse|hust|cough"
    r"|susurr|chuchot|flüster|whisper"
    r"|silen|stille|paus|blank_audio|in[ai]u?d|unverständ"
    r"|ruido|bruit|rumor|noise|sonido|v[ií]d[eé]o|en \w+s\b",
    re.IGNORECASE,
)
"""How the sound tags of captions begin: "[Risas]", "(Applause)", "[En inglés]"."""
