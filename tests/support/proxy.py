import contextlib
import json
import os
from dataclasses import dataclass

import openai

from testkit.processes import Running, serving
from testkit.upstream import Upstream, upstream


@dataclass
class Proxy:
    upstream: Upstream
    gateway: Running

    def client(self, key="caller's"):
        return openai.OpenAI(base_url=f"{self.gateway.url}/v1", api_key=key, max_retries=0)

    def answer_with(self, body, content_type=None, status=200):
        self.upstream.status, self.upstream.headers = status, {}
        self.upstream.body = json.dumps(body) if isinstance(body, dict) else body
        self.upstream.content_type = content_type or (
            "text/event-stream" if isinstance(body, list) else "application/json"
        )

    def transcribe(self, body, content_type=None, response_format="json", **fields):
        """The raw response, for a feminine speaker of Spanish unless `fields` say otherwise."""
        self.answer_with(body, content_type)
        return self.client().audio.transcriptions.with_raw_response.create(
            file=("a.wav", b"sound"),
            model="theirs",
            response_format=response_format,
            stream=isinstance(body, list),
            extra_body={"language": "es", "speaker": "feminine", **fields},
        )

    def chat(self, body, **told):
        self.answer_with(body)
        return self.client().chat.completions.with_raw_response.create(
            model="theirs",
            messages=[{"role": "user", "content": "Translate."}],
            stream=isinstance(body, list),
            extra_body={"sayso": {"language": "es", "speaker": "feminine", **told}},
        )


@contextlib.contextmanager
def proxying(server, *options, before=upstream, **environment):
    options = ["--server", server, "--workers", 1, *options]
    with (
        before() as state,
        serving(
            "gateway", "--http-port", 0, "--upstream", state.url, *options, env=os.environ | environment
        ) as running,
    ):
        yield Proxy(state, running)


def outcome(answer):
    return [answer.headers.get(f"sayso-{name}") for name in ("check", "verdict", "needs-review")]
