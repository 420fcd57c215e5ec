"""Each adapter inside its real framework, before a stand-in for the language model."""

import json
import os
import subprocess
from pathlib import Path

import httpx
import openai
import pytest
import yaml

from testkit import ROOT
from testkit.answers import chat_stream, completion
from testkit.processes import eventually, free_port
from testkit.upstream import upstream
from tests.support.prerequisites import environment

PROGRAMS = Path(__file__).parent / "programs"
SOUND = bytes(range(200)) * 48
LITELLM_FILES = ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "BLOG_POSTS")


def reply(asked):
    if "voice" in asked:
        return SOUND
    return (
        chat_stream("Estaba perdido.") if asked.get("stream") else json.dumps(completion("Estaba perdido."))
    )


@pytest.fixture(scope="module")
def model():
    with upstream() as state:
        state.body = reply
        yield state


@pytest.fixture(scope="module")
def variables(model):
    own = {"OPENAI_BASE_URL": model.url, "OPENAI_API_KEY": "key", "ORT_DISABLE_TELEMETRY": "1"}
    offline = {f"LITELLM_LOCAL_{name}": "True" for name in LITELLM_FILES}
    return os.environ | own | offline | {"PYTHONPATH": str(PROGRAMS)}


@pytest.fixture
def run(text_server, variables):
    def run_there(program, *arguments):
        command = [environment(".venv-agents", "agents") / "python", program, text_server, *arguments]
        ran = subprocess.run(command, env=variables, capture_output=True, timeout=300)
        assert ran.returncode == 0, ran.stderr.decode()[-3000:]
        return ran.stdout

    return run_there


def test_the_tutorial_s_agent_speaks_the_declared_gender(run, model):
    assert SOUND in run(ROOT / "examples/tutorials/voice_agent.py", "I was lost.")
    assert [fields["input"] for _, _, fields in model.requests if "voice" in fields] == ["Estaba perdida."]


def test_pipecat_s_interruption_drops_what_was_held_and_an_end_releases_it(run):
    said = json.loads(run(PROGRAMS / "pipecat_frames.py").splitlines()[-1])
    assert said == [["Estoy", True], [" lista", True], ["Soy", None], [" médica", None]]


def test_a_livekit_agent_follows_each_turn_s_declaration(run):
    assert run(PROGRAMS / "livekit_agent.py").decode().splitlines() == ["Estaba perdida.", "Estaba perdide."]


@pytest.fixture(scope="module")
def litellm(model, variables, text_server, tmp_path_factory):
    guardrail = {
        "guardrail": "sayso.adapters.litellm.SaysoGuardrail",
        "mode": "post_call",
        "default_on": True,
        "sayso": {"server": text_server, "language": "es", "speaker": "feminine"},
    }
    config = {
        "model_list": [{"model_name": "m", "litellm_params": {"model": "openai/m", "api_base": model.url}}],
        "guardrails": [{"guardrail_name": "sayso", "litellm_params": guardrail}],
        "general_settings": {"master_key": (key := "sk-" + os.urandom(16).hex())},
    }
    (path := tmp_path_factory.mktemp("litellm") / "config.yaml").write_text(yaml.dump(config))
    address = "--host", "127.0.0.1", "--port", str(port := free_port())
    command = [environment(".venv-agents", "agents") / "litellm", "--config", path, *address]

    def is_up():
        assert process.poll() is None
        try:
            return httpx.get(f"http://127.0.0.1:{port}/health/liveliness", trust_env=False).is_success
        except httpx.TransportError:
            return False

    with subprocess.Popen(command, env=variables, cwd=path.parent) as process:
        try:
            eventually(is_up, 300)
            yield openai.OpenAI(base_url=f"http://127.0.0.1:{port}/v1", api_key=key, max_retries=0)
        finally:
            process.kill()


def ask(litellm, told, **options):
    messages = [{"role": "user", "content": "Translate into Spanish: I was lost."}]
    extra = {"metadata": {"sayso": told}}
    return litellm.chat.completions.create(model="m", messages=messages, extra_body=extra, **options)


@pytest.mark.parametrize(("told", "said"), [({}, "Estaba perdida."), ({"speaker": "n"}, "Estaba perdide.")])
def test_litellm_s_answers_are_corrected_whole_or_streamed(litellm, told, said):
    whole, chunks = (
        ask(litellm, told),
        list(ask(litellm, told, stream=True, stream_options={"include_usage": True})),
    )
    assert whole.choices[0].message.content == said
    assert "".join(each.choices[0].delta.content or "" for each in chunks if each.choices) == said
    reports = [each.sayso["check"] for each in (whole, *chunks) if hasattr(each, "sayso")]
    assert (reports, sum(bool(each.usage) for each in chunks)) == (["done", "done"], 1)


@pytest.mark.parametrize(
    "told", [{"speeker": "f"}, {"server": "127.0.0.1:1"}, {"speaker": "tall"}, {"source": ["I"]}]
)
def test_litellm_refuses_a_declaration_that_it_can_t_read(litellm, told):
    with pytest.raises(openai.BadRequestError, match=r"metadata\.sayso"):
        ask(litellm, told)
