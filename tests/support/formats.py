"""A file in each format, in which Ana's words are wrong. See `before_and_after` for the brackets."""

import json

from tests.support.subtitles import srt

ASS = r"""[Script Info]
Title: Estoy solo

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:03.00,0:00:04.00,Default,Ana,0,0,0,,{\i1}muy{\i0}\Ncansad⟨o|a⟩, sí.
Comment: 0,0:00:00.00,0:00:01.00,Default,Ana,0,0,0,,Estoy solo.
Dialogue: 0,0:00:01.00,0:00:03.00,Default,Ana,0,0,0,,Hoy{Estoy solo} estoy
Dialogue: 0,0:00:02.00,0:00:03.00,Sign,,0,0,0,,{\pos(1,2)}Cerrado
Dialogue: 0,0:00:04.00,0:00:06.00,Default,Luis,0,0,0,,Soy médico.
"""
SSA = ASS.replace("Layer", "Marked").replace("Dialogue: 0,", "Dialogue: Marked=0,")
TTML = """<?xml version="1.0"?>
<!-- Estoy solo. -->
<tt:tt xmlns:tt="http://www.w3.org/ns/ttml" xmlns:ttm="http://www.w3.org/ns/ttml#metadata" note="a > b">
  <tt:head><tt:metadata><ttm:agent xml:id="a"><ttm:name>Ana</ttm:name></ttm:agent></tt:metadata></tt:head>
  <tt:body><tt:div begin="1s">
    <tt:p begin="0s" dur="1500ms" ttm:agent="a">Sí &amp; no: soy
      <tt:span>un⟨|a⟩</tt:span><tt:br/>buen⟨|a⟩</tt:p>
    <tt:p begin="00:00:02:00" end="00:00:03:12"><tt:span ttm:agent="a">m&#233;dic⟨o|a⟩.</tt:span><tt:br/>
      <tt:span ttm:agent="Luis">Soy médico.</tt:span></tt:p>
    <tt:p begin="5s" end="6s"/>
  </tt:div></tt:body>
</tt:tt>
"""
XLIFF_1 = """<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"><file><body><group>
<trans-unit id="1"><source>I was <g id="1">lost</g>.</source>
<target state='new'>Estaba <bpt id="1">&lt;b&gt;</bpt>perdid⟨o|a⟩<ept id="1">&lt;/b&gt;</ept>.</target>
<alt-trans><target>Estoy solo.</target></alt-trans><note from="speaker">Ana</note></trans-unit>
<trans-unit id="2"><source>He was lost.</source><target>Estaba perdido.</target>
<note>Speaker: Ana</note></trans-unit>
<trans-unit id="3"><source>I'm a doctor.</source><target><![CDATA[Soy<x/>médic⟨o|a⟩.]]></target>
<context-group><context context-type="x-speaker">Ana</context></context-group></trans-unit>
<trans-unit id="4" translate="no"><source/><target>Estoy solo.</target><note>speaker=Ana</note></trans-unit>
<trans-unit id="5"><source>Hello.</source></trans-unit>
</group></body></file></xliff>
"""
XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="en" trgLang="es">
<file id="f"><unit id="1"><notes><note category="speaker">Ana</note></notes>
<segment><source>He was lost.</source><target>Estaba perdido.</target></segment>
<ignorable><source> </source></ignorable>
<segment><source>I was lost.</source><target>Estaba<ph id="1"/><pc id="2">perdid⟨o|a⟩</pc>.</target></segment>
</unit></file></xliff>
"""
PO = r"""# Estoy solo.
msgid ""
msgstr "Language: es\n"

#. Speaker: Ana
#, fuzzy
msgid "\"Yes\". I was lost."
msgstr ""
"\"Sí\". Estaba per"
"did⟨o|a⟩.\n"

#. Speaker: Ana
msgid "He was lost."
msgstr "Estaba perdido."
msgctxt "speaker: Ana"
msgid "I was tired for a day."
msgid_plural "I was tired for %d days."
msgstr[0] "Estuve cansad⟨o|a⟩ un día."
msgstr[1] "Estaba cansad⟨o|a⟩ %d días."

#. Speaker: Ana
msgid "I'm ready."
msgstr "{gender, select, female {Estoy lista} other {Estoy listo}}"

#~ msgid "I'm alone."
#~ msgstr "Estoy solo."
"""


def whisperx(**options):
    said = [("Ana", " Soy un⟨|a⟩ buen⟨|a⟩"), ("Ana", " médic⟨o|a⟩."), ("Luis", " Soy un buen médico.")]
    segments = [
        {
            "start": n,
            "end": n + 1,
            "text": text,
            "words": [{"word": each} for each in text.split()],
            "speaker": who,
        }
        for n, (who, text) in enumerate(said)
    ]
    words = [word for segment in segments for word in segment["words"]]
    whole = {"text": "".join(text for _, text in said), "segments": segments, "word_segments": words}
    return json.dumps(whole, **options).replace("\\u27e8", "⟨").replace("\\u27e9", "⟩")


WHISPER_CPP = """{
\t"transcription": [
\t\t{"offsets": {"from": 0, "to": 900}, "text": " ANA: Estoy sol⟨o|a⟩. [SPEAKER_TURN]"},
\t\t{"offsets": {"from": 900, "to": 2000}, "text": " Estoy solo."}
\t]
}"""
FILES = {
    "a.ass": ASS,
    "a.ssa": SSA,
    "a.ttml": TTML,
    "a.dfxp": TTML.replace("tt:", "").replace("xmlns:tt=", "xmlns="),
    "a.xlf": XLIFF_1,
    "a.xliff": XLIFF_2,
    "a.po": PO,
    "a.json": whisperx(),
    "b.json": whisperx(indent=2, ensure_ascii=False),
    "c.json": WHISPER_CPP,
    "a.srt": srt("ANA: Soy médic⟨o|a⟩.", "LUIS: Soy médico."),
    "a.csv": "speaker,translation\nAna,Soy médic⟨o|a⟩.\nLuis,Soy médico.\n",
}
