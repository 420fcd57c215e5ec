"""Writes a conversation in every format, and reads its text back without Sayso's readers."""

import csv
import html
import io
import json
import re
import xml.etree.ElementTree as ET
from xml.sax.saxutils import escape, quoteattr

import openpyxl

from tests.support.subtitles import srt
from tests.support.videos import with_subtitles


def _labelled(turns):
    return [f"{voice}: {text}" if voice else text for voice, text in turns]


def _ass(turns):
    events = (
        f"Dialogue: 0,0:00:{n:02}.00,0:00:{n:02}.90,Default,{v},0,0,0,,{t}\n"
        for n, (v, t) in enumerate(turns)
    )
    return "[Script Info]\nScriptType: v4.00+\n\n[Events]\n" + "".join(events)


def _vtt(turns):
    cues = (f"<v {voice}>{text}</v>" if voice else text for voice, text in turns)
    return "WEBVTT\n\n" + "".join(f"00:{n:02}.000 --> 00:{n:02}.900\n{cue}\n\n" for n, cue in enumerate(cues))


def _ttml(turns):
    lines = (
        f'<p begin="{n}s" dur="1s" agent={quoteattr(v)}>{escape(t)}</p>\n' for n, (v, t) in enumerate(turns)
    )
    return f"<tt><body><div>\n{''.join(lines)}</div></body></tt>"


def _xliff(turns, spell=escape):
    units = (
        f'<trans-unit id="{n}"><source/><target>{spell(text)}</target>'
        f"<note>Speaker: {voice}</note></trans-unit>\n"
        for n, (voice, text) in enumerate(turns)
    )
    return f"<xliff version='1.2'><file><body>\n{''.join(units)}</body></file></xliff>"


def _po(turns):
    said = (json.dumps(each, ensure_ascii=False) for each in _labelled(turns))
    return "".join(
        f'msgid "{_english(v, n)}"\nmsgstr {text}\n\n'
        for n, ((v, _), text) in enumerate(zip(turns, said, strict=True))
    )


def _english(voice, number):
    return f"{voice}: " * bool(voice) + f"I say {number}."


def _table(turns, header=("speaker", "translation"), **dialect):
    csv.writer(file := io.StringIO(), **dialect).writerows([header, *turns])
    return file.getvalue()


def _workbook(turns):
    workbook = openpyxl.Workbook()
    for row in [("speaker", "translation"), *turns]:
        workbook.active.append(row)
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def _whisper(turns):
    segments = [
        {"start": n, "end": n + 1, "speaker": v or None, "text": f" {t}"} for n, (v, t) in enumerate(turns)
    ]
    return json.dumps({"text": "".join(each["text"] for each in segments), "segments": segments})


def assemblyai(turns):
    utterances = [
        {
            "speaker": v or None,
            "start": 1000 * n,
            "end": 1000 * n + 900,
            "text": t,
            "words": [{"text": w} for w in t.split()],
        }
        for n, (v, t) in enumerate(turns)
    ]
    words = [word for each in utterances for word in each["words"]]
    return json.dumps({"text": " ".join(t for _, t in turns), "words": words, "utterances": utterances})


def deepgram(turns):
    def words(number, voice, text):
        own = {"start": number, "end": number + 0.9} | ({"speaker": voice} if voice else {})
        return [{"word": each.lower().strip(".,¿?"), "punctuated_word": each, **own} for each in text.split()]

    utterances = [{"channel": 0, "transcript": t, "words": words(n, v, t)} for n, (v, t) in enumerate(turns)]
    paragraphs = {
        "transcript": "\n".join(f"\nSpeaker {v}: {t}" if v else t for v, t in turns),
        "paragraphs": [{"speaker": v or None, "sentences": [{"text": t}]} for v, t in turns],
    }
    best = {
        "transcript": " ".join(text for _, text in turns),
        "words": [word for each in utterances for word in each["words"]],
        "paragraphs": paragraphs,
    }
    results = {"channels": [{"alternatives": [best]}], "utterances": utterances}
    return json.dumps({"metadata": {"channels": 1}, "results": results}, ensure_ascii=False, indent=1)


def _xml_texts(name):
    return lambda data: ["".join(each.itertext()) for each in ET.fromstring(data).iter(name)]


def _cells(**dialect):
    return lambda data: [text for _, text in list(csv.reader(io.StringIO(data.decode()), **dialect))[1:]]


def _cue_texts(data):
    cues = re.findall(r"-->.*\n(.*)\n\n", data.decode())
    return [html.unescape(re.sub(r"</?\w[^>]*>", "", each)) for each in cues]


def _event_texts(data):
    texts = (line.split(",", 9)[9] for line in data.decode().splitlines() if line.startswith("Dialogue:"))
    return [re.sub(r"(?<!\\)\{[^}]*\}|\\(?=[{}])|\u2060", "", each) for each in texts]


FORMATS = {
    "a.srt": (lambda turns: srt(*_labelled(turns)), _cue_texts),
    "a.vtt": (_vtt, _cue_texts),
    "a.ass": (_ass, _event_texts),
    "a.ttml": (_ttml, _xml_texts("p")),
    "a.xlf": (_xliff, _xml_texts("target")),
    "cdata.xlf": (lambda turns: _xliff(turns, "<![CDATA[{}]]>".format), _xml_texts("target")),
    "a.po": (_po, lambda data: list(map(json.loads, re.findall("msgstr (.*)", data.decode())))),
    "a.csv": (_table, _cells()),
    "languages.csv": (
        lambda turns: _table(turns, ("speaker", "Spanish(es)"), delimiter=";"),
        _cells(delimiter=";"),
    ),
    "a.tsv": (
        lambda turns: "".join(f"{v}\t{t}\n" for v, t in [("speaker", "translation"), *turns]),
        _cells(delimiter="\t", quoting=csv.QUOTE_NONE),
    ),
    "a.xlsx": (
        _workbook,
        lambda data: [row[1] for row in openpyxl.load_workbook(io.BytesIO(data)).active.values][1:],
    ),
    "a.jsonl": (
        lambda turns: "".join(json.dumps({"speaker": v, "translation": t}) + "\n" for v, t in turns),
        lambda data: [json.loads(line)["translation"] for line in data.splitlines()],
    ),
    "a.txt": (
        lambda turns: "".join(f"{each}\n" for each in _labelled(turns)),
        lambda data: data.decode().splitlines(),
    ),
    "whisper.json": (_whisper, lambda data: [each["text"].strip() for each in json.loads(data)["segments"]]),
    "assemblyai.json": (assemblyai, lambda data: [each["text"] for each in json.loads(data)["utterances"]]),
    "deepgram.json": (
        deepgram,
        lambda data: [each["transcript"] for each in json.loads(data)["results"]["utterances"]],
    ),
    "a.mkv": (lambda turns: with_subtitles("matroska", ("srt", "spa", srt(*_labelled(turns)))), _cue_texts),
}


def write(folder, name, turns):
    """Each turn is a voice, which may be empty, and one sentence."""
    data = FORMATS[name][0](turns)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder / name


def texts(name, data, turns):
    """What a file says in each of its turns, without their labels."""
    return [
        text.removeprefix(f"{voice}: ")
        for text, (voice, _) in zip(FORMATS[name][1](data), turns, strict=True)
    ]


def result_name(name):
    return "a.es.srt" if name == "a.mkv" else name
