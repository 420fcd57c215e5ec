"""`--kubernetes`, typed in the chart's workbench, and so under the chart's own service account."""

import json
import os
import signal
from functools import partial

import pytest

from sayso import Client, Progress, errors
from sayso.cluster import job as job_module
from sayso.cluster.release import Release
from sayso.cluster.sharding import Command, run_in_shards
from sayso.workflows.names.folder import NamesFolder
from sayso.workflows.study.folder import StudyFolder
from testkit.container import signal_inside
from testkit.planted import utterance, write_wav
from testkit.processes import eventually
from testkit.upstream import upstream
from tests.support.command import sayso
from tests.support.folders import contents

pytestmark = pytest.mark.images

QUICK = ["--to", "es", "--control-trials", "1", "--masks", "3", "--beam", "1"]


@pytest.fixture(scope="module")
def workbench(site):
    return site.ready("workbench")[0]


@pytest.fixture(scope="module")
def table(site):
    """Kubernetes would read this folder's name as a variable, unless it is escaped."""
    (folder := site.volumes["data"] / "$(OMP_NUM_THREADS) talks").mkdir()
    for number in range(12):
        write_wav(folder / f"{number}.wav", utterance(9001 + number, cue=number % 3 == 0))
    rows = [f"{number}.wav,I am tired.,feminine" for number in range(13)]  # The last one's file is missing.
    (folder / "table.csv").write_text("\n".join(["audio,source,speaker", *rows]))
    return folder / "table.csv"


@pytest.fixture(scope="module")
def outside(site):
    """The environment of a caller outside the cluster, with that account's token."""
    cluster = site.node.cluster
    kubeconfig = cluster.write_kubeconfig("jobs", cluster.token_of(site.name, "sayso-jobs"))
    return os.environ | {"KUBECONFIG": str(kubeconfig)}


def own_jobs(site):
    return site.items("jobs", "apis/batch/v1", labelSelector="app.kubernetes.io/component!=corpus")


def is_tidy(site):
    pods = site.items("pods", labelSelector="app.kubernetes.io/component in (study,names)")
    return not (own_jobs(site) or pods or any((site.volumes["data"] / ".sayso").glob("*")))


def test_a_study_whose_shard_and_caller_are_killed_equals_the_single_run(
    site, workbench, table, server, tmp_path
):
    data, before = site.volumes["data"], len(site.pods("study"))
    command = [
        "sayso",
        "study",
        table.relative_to(data),
        *QUICK,
        "--out",
        "out",
        "--kubernetes",
        "--shards",
        "2",
    ]
    with workbench.execute(*command) as first:
        eventually(lambda: first.poll() or any(data.glob(".sayso/*/1/rows/*.json")), 600)
        assert not first.returncode, first.stderr.read()
        (victim,) = (
            pod
            for pod in site.pods("study")[before:]
            if pod.container.environment["JOB_COMPLETION_INDEX"] == "1"
        )
        victim.kill()
        signal_inside(first, signal.SIGKILL)
    (job,) = own_jobs(site)
    assert job["spec"]["template"]["spec"]["serviceAccountName"] == "sayso-jobs"

    with workbench.execute(*command, "--json") as second:
        summary, told = second.communicate()
    assert second.returncode == 0, told
    assert f"reattached to the Job {job['metadata']['name']}" in told
    assert "shard 1 ended with status 137" in told
    assert len(site.pods("study")) - before == 3
    assert json.loads(summary)["rows"] == {"input": 13, "done": 12, "skipped": 1}
    assert sayso("study", table, *QUICK, "--out", tmp_path / "out", "--server", server).returncode == 0
    assert contents(data / "out") == contents(tmp_path / "out")
    eventually(lambda: is_tidy(site))


def test_names_from_outside_with_more_shards_than_parts_equals_the_single_run(
    site, outside, pipelines, tmp_path
):
    lines = [f"Tom met {number} teachers.\tTom traf den {number}. Lehrer.\n" for number in range(30)]
    (corpus := site.volumes["data"] / "de.tsv").write_text("".join(lines))
    job = ["--kubernetes", "--shards", "2", "--namespace", site.name, "--volume", site.volumes["data"]]
    ran = sayso("names", corpus, "--to", "de", "--subtree", "--out", tmp_path / "job/out", *job, env=outside)
    assert ran.returncode == 0, ran.stderr
    with Client.local(pipelines=pipelines) as client:
        assert client.names(corpus, "de", tmp_path / "out", subtree=True).summary["with_name"] == 30
    assert NamesFolder(tmp_path / "job/out").progress() == Progress("lines", 30, 30)
    assert contents(tmp_path / "job/out") == contents(tmp_path / "out")
    eventually(lambda: is_tidy(site))


def test_bad_input_ends_the_job_with_no_retry_and_the_shards_own_words(site, workbench):
    (site.volumes["data"] / "bad.csv").write_text("one,two\n1,2\n")
    before = len(site.pods("study"))
    with workbench.execute(
        "sayso", "study", "bad.csv", *QUICK, "--out", "bad", "--kubernetes", "--shards", "1"
    ) as ran:
        told = ran.communicate()[1]
    assert (ran.returncode, len(site.pods("study")) - before) == (2, 1)
    assert told.splitlines()[-1].startswith("sayso: /data/bad.csv: no header names the columns")
    eventually(lambda: is_tidy(site))


def test_a_job_that_fails_for_good_says_why_and_a_new_one_can_follow(
    site, outside, table, tmp_path, monkeypatch
):
    monkeypatch.setenv("KUBECONFIG", outside["KUBECONFIG"])
    monkeypatch.setattr(job_module, "RETRIES", 0)  # Kubernetes waits over a minute in all for three.
    out, seen = StudyFolder(tmp_path), []
    with upstream() as system:
        command = Command("study", [("--to", "es"), ("--endpoint", system.url)], [table])
        run = partial(run_in_shards, Release.find(site.name, None), command, out, 1, site.volumes["data"])
        system.status = 500
        with pytest.raises(
            errors.ServiceError, match=r"shard 0 ended with status 3 .the endpoint answered 500"
        ):
            run(seen.append, print)
        system.status = 200
        run(seen.append, print)
    assert seen[-1] == out.progress() == Progress("rows", 13, 13)
    eventually(lambda: is_tidy(site))


def test_a_job_that_cannot_start_says_why_and_outlives_ctrl_c_but_not_its_deletion(site, workbench, table):
    cluster, kubectl = site.node.cluster, ["kubectl", "-n", site.name]
    cluster.run(*kubectl, "create", "quota", "full", "--hard=pods=0")
    eventually(lambda: site.items("resourcequotas")[0]["status"].get("used"))
    command = [
        "sayso",
        "study",
        table.relative_to(site.volumes["data"]),
        *QUICK,
        "--out",
        "held",
        "--kubernetes",
    ]
    with workbench.execute(*command) as first:
        assert "submitted" in first.stderr.readline()
        assert "exceeded quota" in first.stderr.readline()
        signal_inside(first, signal.SIGINT)
        assert "the Job goes on" in first.stderr.read()
    with workbench.execute(*command) as second:
        assert "reattached" in second.stderr.readline()
        cluster.run(*kubectl, "delete", "job", own_jobs(site)[0]["metadata"]["name"])
        assert "was deleted" in second.stderr.read()
    assert second.returncode == 3
    cluster.run(*kubectl, "delete", "quota", "full")


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        ("--volume {elsewhere}", 2, "copy it to their volume"),
        ("--volume {data} --hypotheses {data}/gone.txt", 2, "can't read"),
        ("--volume {data}/gone", 2, "name it with --volume"),
        ("--shard 1/2", 2, "--shard does not go with --kubernetes"),
        ("--server 127.0.0.1:1", 2, "jobs.study.useServices"),
        ("--out {data}", 2, "is not empty"),
        ("--namespace No/Such", 2, "can't name a namespace"),
        ("--namespace default", 3, "forbidden"),
        ("--release other", 3, "the release other in the namespace cpu runs no Jobs"),
    ],
)
def test_what_cannot_work_is_one_line_and_submits_nothing(
    site, outside, table, tmp_path, arguments, status, told
):
    own = arguments.format(data=site.volumes["data"], elsewhere=tmp_path).split()
    ran = sayso(
        "study", table, *QUICK, "--out", tmp_path, "--kubernetes", "--namespace", "cpu", *own, env=outside
    )
    assert (ran.returncode, ran.stderr.count("\n"), told in ran.stderr) == (status, 1, True), ran.stderr
    assert not own_jobs(site)


def test_no_cluster_no_release_and_two_releases_are_typed_errors(
    cluster, new_site, dead_address, tmp_path, monkeypatch
):
    monkeypatch.setenv("KUBECONFIG", str(file := tmp_path / "config"))
    with pytest.raises(errors.InputError, match="no cluster is set up"):
        Client.from_kubernetes("twins")
    file.write_text(cluster.kubeconfig.read_text().replace(f"127.0.0.1:{cluster.port}", dead_address))
    with pytest.raises(errors.UnavailableError, match="can't be reached"):
        Client.from_kubernetes("twins")
    file.write_text(cluster.kubeconfig.read_text())
    with pytest.raises(errors.UnavailableError, match="none of Sayso's gRPC services"):
        Client.from_kubernetes("twins")
    site = new_site("twins", run=False)
    for release in ("one", "two"):
        site.install(release=release, defaults={"replicas": 0})
    with pytest.raises(errors.InputError, match="the releases one, two; name one"):
        Client.from_kubernetes("twins")
    Client.from_kubernetes("twins", release="two").close()
