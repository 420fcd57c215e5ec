"""etcd, the API server, the controller manager and the scheduler, on loopback."""

import contextlib
import json
import os
import secrets
import ssl
import subprocess

import httpx

from testkit import ROOT
from testkit.processes import eventually, free_port
from tests.support.certificates import issue

CHART = ROOT / "deploy/chart"
_CONTROLLERS = "deployment,replicaset,job,garbagecollector,serviceaccount,disruption,persistentvolume-binder"
_CONTROLLERS += ",pvc-protection,pv-protection,resourcequota"


class ControlPlane:
    def __init__(self, programs, folder):
        self.programs, self.folder = programs, folder
        self.tls, self.port, self._token = issue(folder), free_port(), secrets.token_hex()
        self.kubeconfig = self.write_kubeconfig("admin", self._token)
        self.http = httpx.Client(
            base_url=f"https://127.0.0.1:{self.port}",
            headers={"Authorization": f"Bearer {self._token}"},
            verify=ssl.create_default_context(cafile=self.tls.ca),
            timeout=60,
            trust_env=False,
        )

    @contextlib.contextmanager
    def running(self):
        store, tls = f"http://127.0.0.1:{free_port()}", self.tls
        (tokens := self.folder / "tokens.csv").write_text(f"{self._token},admin,admin,system:masters\n")
        follower = [f"--kubeconfig={self.kubeconfig}", "--leader-elect=false", "--secure-port=0"]
        with contextlib.ExitStack() as stack:

            def start(program, *arguments):
                log = stack.enter_context((self.folder / f"{program}.log").open("w"))
                process = subprocess.Popen([self.programs / program, *arguments], stdout=log, stderr=log)
                stack.enter_context(process)
                stack.callback(process.kill)

            start(
                "etcd",
                f"--data-dir={self.folder / 'etcd'}",
                f"--listen-client-urls={store}",
                f"--advertise-client-urls={store}",
                f"--listen-peer-urls=http://127.0.0.1:{free_port()}",
            )
            start(
                "kube-apiserver",
                f"--etcd-servers={store}",
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--endpoint-reconciler-type=none",
                f"--secure-port={self.port}",
                f"--tls-cert-file={tls.certificate}",
                f"--tls-private-key-file={tls.key}",
                f"--token-auth-file={tokens}",
                "--authorization-mode=RBAC",
                "--service-cluster-ip-range=10.96.0.0/16",
                "--service-account-issuer=test",
                f"--service-account-key-file={tls.key}",
                f"--service-account-signing-key-file={tls.key}",
                "--disable-admission-plugins=TaintNodesByCondition",
            )
            eventually(self._is_ready, 120)
            start("kube-controller-manager", *follower, f"--controllers={_CONTROLLERS}")
            start("kube-scheduler", *follower)
            yield self

    def write_kubeconfig(self, name, token):
        cluster = {"server": f"https://127.0.0.1:{self.port}", "certificate-authority": str(self.tls.ca)}
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": name, "user": {"token": token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": name}}],
            "current-context": "test",
        }
        (path := self.folder / f"{name}.kubeconfig").write_text(json.dumps(config))
        path.chmod(0o600)
        return path

    def run(self, program, *arguments, given="", check=True):
        environment = {**os.environ, "KUBECONFIG": str(self.kubeconfig), "HOME": str(self.folder)}
        command = [self.programs / program, *map(str, arguments)]
        result = subprocess.run(command, input=given, env=environment, capture_output=True, text=True)
        assert not (check and result.returncode), result.stderr
        return result

    def items(self, path, **query):
        return self.http.get(path, params=query).raise_for_status().json()["items"]

    def create(self, path, **manifest):
        answer = self.http.post(path, json=manifest)
        assert answer.is_success, answer.text
        return answer.json()

    def token_of(self, namespace, account):
        path = f"/api/v1/namespaces/{namespace}/serviceaccounts/{account}/token"
        return self.create(path, spec={})["status"]["token"]

    def create_namespace(self, name):
        labels = {f"pod-security.kubernetes.io/{mode}": "restricted" for mode in ("enforce", "warn")}
        self.create("/api/v1/namespaces", metadata={"name": name, "labels": labels})

    def install(self, namespace, file=None, release="sayso", **values):
        """Install or upgrade with Helm, after the API server has taken every field with no warning."""
        given, files = json.dumps(values), ["-f", ROOT / f"deploy/values/{file}.yaml"] if file else []
        arguments = [release, CHART, "-n", namespace, *files, "-f", "-"]
        rendered = self.run("helm", "template", *arguments, given=given).stdout
        strictly = ["--server-side", "--field-manager=helm", "--dry-run=server", "--validate=strict"]
        self.run("kubectl", "apply", *strictly, "--warnings-as-errors", "-f", "-", given=rendered)
        return self.run("helm", "upgrade", "--install", *arguments, given=given).stdout

    def _is_ready(self):
        with contextlib.suppress(httpx.TransportError):
            return self.http.get("/readyz").is_success
