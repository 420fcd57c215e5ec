"""An audit and some checks through a gateway and a server, as a collector, a log and Prometheus see them."""

import json
import logging
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlencode

import grpc
import httpx
import pytest
import yaml
from opentelemetry.proto.collector.trace.v1 import trace_service_pb2, trace_service_pb2_grpc

from sayso.transport.deployment import SERVICES
from sayso_services.serving import logs
from testkit import ROOT
from testkit.answers import completion
from testkit.processes import eventually, free_port, serving
from tests.support.proxy import proxying

TRACE = "0af7651916cd43dd8448eb211c80319c"
SECRET = "zarzamora"


class Collector(trace_service_pb2_grpc.TraceServiceServicer):
    def __init__(self):
        self.batches = []

    def Export(self, request, context):
        self.batches += request.resource_spans
        return trace_service_pb2.ExportTraceServiceResponse()

    def spans(self, trace):
        every = (span for batch in [*self.batches] for scope in batch.scope_spans for span in scope.spans)
        return {span.span_id: span for span in every if span.trace_id.hex() == trace}


@pytest.fixture(scope="module")
def seen(cue_model, clips):
    collector, listener = Collector(), grpc.server(ThreadPoolExecutor(2))
    trace_service_pb2_grpc.add_TraceServiceServicer_to_server(collector, listener)
    endpoint = f"http://127.0.0.1:{listener.add_insecure_port('127.0.0.1:0')}"
    listener.start()
    variables = os.environ | {"OTEL_EXPORTER_OTLP_ENDPOINT": endpoint, "OTEL_BSP_SCHEDULE_DELAY": "100"}
    options = ["--metrics-port", 0, "--json-logs", "--log-calls"]
    with (
        serving("--model", cue_model, *options, env=variables) as server,
        serving("gateway", "--http-port", 0, "--server", server.address, *options, env=variables) as gateway,
        httpx.Client(base_url=f"{gateway.url}/v1", timeout=300, trust_env=False) as http,
    ):
        http.post(
            f"/audit?{SECRET}",
            data={"language": "es", "transcript": f"I am {SECRET}.", "explain": "fast"},
            files={"file": (f"{SECRET}.wav", (clips / "cued.wav").read_bytes())},
            headers={"traceparent": f"00-{TRACE}-b7ad6b7169203331-01", "baggage": f"said={SECRET}"},
        ).raise_for_status()
        row = {"language": "fr", "translation": f"Je suis content, {SECRET}.", "speaker": "feminine"}
        for change in ({}, {}, {"language": "xx", "terms": ["contente/content"]}, {"neutral_style": SECRET}):
            http.post("/check", json=row | change)
        http.post(f"/{SECRET}")
        eventually(lambda: gateway.metric("sayso_calls_total") == 6)
        yield SimpleNamespace(server=server, gateway=gateway, collector=collector)
    listener.stop(0).wait()


def test_metrics_count_calls_waits_and_verdicts_by_language(seen):
    server, gateway = seen.server, seen.gateway
    assert server.metric("sayso_verdicts_total", language="fr", verdict="misgendered") == 2
    assert server.metric("sayso_verdicts_total", language="es", verdict="assumed") == 1
    assert server.metric("sayso_verdicts_total", language="other") == 1
    assert server.metric("sayso_calls_total", service="grammar", code="INVALID_ARGUMENT") == 1
    assert server.metric("sayso_call_seconds_count", service="attribution", method="Explain") == 1
    assert server.metric("sayso_queue_seconds_count", queue="model") > 12
    assert gateway.metric("sayso_calls_total", method="v1/check", code="200") == 3
    assert gateway.metric("sayso_calls_total", method="other", code="404") == 1


def test_the_callers_trace_runs_through_the_gateway_and_all_five_services(seen):
    def ancestry(span, spans):
        return (
            [span.name, *ancestry(spans[span.parent_span_id], spans)]
            if span.parent_span_id in spans
            else [span.name]
        )

    def paths():
        spans = seen.collector.spans(TRACE)
        served = [ancestry(span, spans) for span in spans.values() if span.kind == span.SPAN_KIND_SERVER]
        return {(path[0].partition("/")[0], *path[2:]) for path in served}

    eventually(lambda: paths() == {("gateway",), *((name, "audit", "gateway/v1/audit") for name in SERVICES)})


def test_no_log_span_or_metric_holds_what_was_said(seen):
    eventually(lambda: any('"404"' in line for line in seen.gateway.log))
    lines = [json.loads(line) for line in seen.server.log + seen.gateway.log]
    assert {line["service"] for line in lines if line.get("trace_id") == TRACE} == {*SERVICES, "gateway"}
    pages = [
        httpx.get(f"{each.probes}/metrics", trust_env=False).text for each in (seen.server, seen.gateway)
    ]
    assert not re.search(f"{SECRET}|cansad|content,", str([lines, pages, seen.collector.batches]))


@pytest.mark.parametrize("as_json", [False, True])
def test_a_fault_or_a_librarys_complaint_is_logged_without_its_words(as_json, capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    logs.start(as_json, with_calls=False)
    try:
        int(SECRET)
    except ValueError as error:
        logs.describe_failure("grammar", error)
        logging.getLogger("library").exception("could not read %s", SECRET)
    finally:
        logging.captureWarnings(False)
    log = capsys.readouterr().err
    assert (SECRET in log, log.count("int(SECRET)"), "grammar failed with ValueError" in log) == (
        False,
        2,
        True,
    )


@pytest.fixture
def used_proxy(text_server):
    with proxying(text_server, "--metrics-port", 0) as proxy:
        proxy.chat(completion("Estoy cansado."))
        yield proxy.gateway


def test_prometheus_evaluates_every_alert_and_panel_on_metrics_that_exist(
    seen, used_proxy, programs, tmp_path
):
    targets = [each.probes.removeprefix("http://") for each in (seen.server, seen.gateway, used_proxy)]
    dashboard = (ROOT / "deploy/dashboard.json").read_text()
    queries = [target["expr"] for panel in json.loads(dashboard)["panels"] for target in panel["targets"]]
    config = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "rule_files": [str(rules := ROOT / "deploy/alerts.yaml")],
        "scrape_configs": [{"job_name": "sayso", "static_configs": [{"targets": targets}]}],
    }
    (tmp_path / "prometheus.yml").write_text(yaml.dump(config))
    address = f"127.0.0.1:{free_port()}"
    command = [programs / "prometheus", f"--web.listen-address={address}"]

    def ask(path):
        try:
            return (
                httpx.get(f"http://{address}/api/v1/{path}", trust_env=False)
                .raise_for_status()
                .json()["data"]
            )
        except httpx.HTTPError:
            return {}

    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as prometheus:
        try:
            eventually(
                lambda: (
                    set(re.findall(r"sayso_\w+", rules.read_text() + dashboard))
                    <= set(ask("label/__name__/values"))
                )
            )
            eventually(lambda: {rule["health"] for rule in ask("rules")["groups"][0]["rules"]} == {"ok"})
            assert all("result" in ask(f"query?{urlencode({'query': each})}") for each in queries)
            eventually(lambda: ask(f"query?{urlencode({'query': queries[0]})}")["result"])
        finally:
            prometheus.kill()
