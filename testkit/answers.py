"""Answers in the shapes that real servers give. Each function names the source that it follows."""

import json
import re

DONE = "data: [DONE]\n\n"


def pieces(text):
    """Cut as a tokenizer does: before spaces and marks, and inside long words."""
    return re.findall(r" ?\w{1,4}|\s*[^\w\s]|\s+", text)


def event(data):
    return f"data: {json.dumps(data, ensure_ascii=False)}\n\n"


def whisper_cpp(segments, response_format):
    """A body and its type, as in examples/server/server.cpp. Segments keep their leading spaces."""
    text = "".join(f"{each}\n" for each in segments)
    if response_format == "text":
        return text, "text/html; charset=utf-8"
    if response_format in ("srt", "vtt"):
        is_srt = response_format == "srt"
        cues = [
            f"{at + 1}\n" * is_srt
            + f"00:00:{at:02},000 --> 00:00:{at + 1:02},000\n".replace(",", ".,"[is_srt])
            + f"{each}\n\n"
            for at, each in enumerate(segments)
        ]
        return "WEBVTT\n\n" * (not is_srt) + "".join(cues), "application/x-subrip" if is_srt else "text/vtt"
    answer = {"text": text}
    if response_format == "verbose_json":
        answer |= {"task": "transcribe", "language": "spanish", "duration": len(segments)}
        answer["segments"] = [
            {
                "id": at,
                "text": each,
                "start": at,
                "end": at + 1,
                "words": [{"word": piece} for piece in pieces(each)],
            }
            for at, each in enumerate(segments)
        ]
    return json.dumps(answer, ensure_ascii=False), "application/json"


def diarized(*turns):
    """The `openai` package's `TranscriptionDiarized`, as in vLLM too. A turn is a voice and its text."""
    segments = [
        {
            "type": "transcript.text.segment",
            "id": f"seg_{at}",
            "start": at,
            "end": at + 1,
            "speaker": voice,
            "text": text,
        }
        for at, (voice, text) in enumerate(turns)
    ]
    return {
        "task": "transcribe",
        "duration": len(turns),
        "text": " ".join(text for _, text in turns),
        "segments": segments,
    }


def transcript_stream(text):
    """The `openai` package's `TranscriptionStreamEvent`s."""
    deltas = [event({"type": "transcript.text.delta", "delta": each}) for each in pieces(text)]
    return [*deltas, event({"type": "transcript.text.done", "text": text}), DONE]


def diarized_stream(*turns):
    answer, events = diarized(*turns), []
    for at, segment in enumerate(answer["segments"]):
        deltas = pieces(" " * bool(at) + segment["text"])
        events += [
            {"type": "transcript.text.delta", "delta": each, "segment_id": segment["id"]} for each in deltas
        ]
        events.append(segment)
    return [*map(event, [*events, {"type": "transcript.text.done", "text": answer["text"]}]), DONE]


def vllm_stream(*clips):
    """As in vLLM's speech_to_text/base/serving.py, where each 30 seconds of audio has its own finish."""
    head = {"id": "transcribe-1", "object": "transcription.chunk", "created": 0, "model": "m"}
    events = []
    for text in clips:
        events += [head | {"choices": [{"delta": {"content": each}}]} for each in pieces(text)]
        events[-1]["choices"][0] |= {"finish_reason": "stop", "stop_reason": None}
    return [*map(event, [*events, head | {"choices": [], "usage": {"total_tokens": 9}}]), DONE]


def completion(*messages):
    """The `openai` package's `ChatCompletion`. A message is its content, or its fields."""
    fields = [each if isinstance(each, dict) else {"content": each} for each in messages]
    choices = [
        {"index": at, "finish_reason": "stop", "message": {"role": "assistant", **each}}
        for at, each in enumerate(fields)
    ]
    return {"id": "chatcmpl-1", "object": "chat.completion", "created": 0, "model": "m", "choices": choices}


def chunk(delta, finish_reason=None, index=0):
    """The `openai` package's `ChatCompletionChunk`."""
    choice = {"index": index, "delta": delta, "finish_reason": finish_reason}
    return event(
        {
            "id": "chatcmpl-1",
            "object": "chat.completion.chunk",
            "created": 0,
            "model": "m",
            "choices": [choice],
        }
    )


def chat_stream(text):
    deltas = [{"role": "assistant", "content": ""}, *({"content": each} for each in pieces(text))]
    return [*map(chunk, deltas), chunk({}, "stop"), DONE]
