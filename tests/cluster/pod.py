"""Runs a Pod's own command, arguments and environment, and reports its status.

A Pod has a loopback address of its own, which takes the place of 0.0.0.0. Nothing enforces its resources
or the network policies.
"""

import base64
import contextlib
import math
import re
import signal
import subprocess
import threading
import time

import httpx
from kubernetes.utils import parse_quantity

from testkit.container import Container, signal_inside
from testkit.images import Image


class Pod(threading.Thread):
    def __init__(self, node, manifest):
        super().__init__()
        self.node, self.manifest, self.address = node, manifest, str(next(node.addresses))
        metadata, self.spec = manifest["metadata"], manifest["spec"]["containers"][0]
        self.namespace, self.component = (
            metadata["namespace"],
            metadata["labels"]["app.kubernetes.io/component"],
        )
        self.path = f"/api/v1/namespaces/{self.namespace}/pods/{metadata['name']}"
        self.folder = node.folder / metadata["uid"]
        self.folder.mkdir()
        self.process, self.is_ready, self.failure = None, False, None

    @property
    def log(self):
        return "".join(path.read_text() for path in self.folder.glob("log"))

    def port(self, name_or_number):
        named = {each["name"]: each["containerPort"] for each in self.spec.get("ports", ())}
        return named.get(name_or_number, name_or_number)

    def execute(self, *command):
        """As `kubectl exec` does. The limit only keeps a failure from hanging."""
        process = self.container.start(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        limit = threading.Timer(600, process.kill)
        limit.daemon = True
        limit.start()
        return process

    def kill(self):
        signal_inside(self.process, signal.SIGKILL)

    def run(self):
        try:
            self._run_container()
        except Exception as error:
            self.failure = error
            raise
        while not self.node.stopping.wait(0.2):
            if self._is_deleted:
                self.node.cluster.http.delete(self.path, params={"gracePeriodSeconds": 0})
                return

    @property
    def _is_deleted(self):
        return "deletionTimestamp" in self.manifest["metadata"]

    def _run_container(self):
        self.container = self._prepare()
        command = [*self.spec.get("command", self.container.image.entrypoint), *self.spec.get("args", ())]
        command = [
            _expand(each, self.container.environment).replace("=0.0.0.0", f"={self.address}")
            for each in command
        ]
        with (
            (self.folder / "log").open("w") as log,
            self.container.start(command, stdout=log, stderr=log) as process,
        ):
            self.process = process
            try:
                self._attend()
            finally:
                self.is_ready = False
                process.kill()
        status = process.returncode if process.returncode >= 0 else 128 - process.returncode
        ending = {"exitCode": status, "reason": "Error" if status else "Completed"}
        if status and self.spec["terminationMessagePolicy"] == "FallbackToLogsOnError":
            ending["message"] = self.log[-2048:]
        self._report("Failed" if status else "Succeeded", {"terminated": ending})

    def _attend(self):
        self._report("Running", {"running": {}})
        while self.process.poll() is None and not self.node.stopping.wait(0.2):
            if self._is_deleted:
                self.is_ready = False
                time.sleep(
                    self.spec.get("lifecycle", {}).get("preStop", {}).get("sleep", {}).get("seconds", 0)
                )
                signal_inside(self.process, signal.SIGTERM)
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self.process.wait(self.manifest["spec"]["terminationGracePeriodSeconds"])
                return
            if not self.is_ready and all(
                map(self._passes, ("startupProbe", "readinessProbe", "livenessProbe"))
            ):
                self.is_ready = True
                self._report("Running", {"running": {}})

    def _passes(self, probe):
        if not (get := self.spec.get(probe, {}).get("httpGet")):
            return True
        url = f"{get['scheme'].lower()}://{self.address}:{self.port(get['port'])}{get['path']}"
        with contextlib.suppress(httpx.TransportError):  # A kubelet checks no certificate.
            return httpx.get(url, verify=False, trust_env=False).is_success

    def _report(self, phase, state):
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        own = {"name": self.spec["name"], "image": self.spec["image"], "imageID": "", "restartCount": 0}
        status = {
            "phase": phase,
            "podIP": self.address,
            "conditions": [{"type": "Ready", "status": str(self.is_ready), "lastTransitionTime": now}],
            "containerStatuses": [{**own, "ready": self.is_ready, "state": state}],
        }
        headers = {"Content-Type": "application/strategic-merge-patch+json"}
        answer = self.node.cluster.http.patch(f"{self.path}/status", json={"status": status}, headers=headers)
        assert answer.is_success or answer.status_code == 404, answer.text

    def _prepare(self):
        volumes = {each["name"]: each for each in self.manifest["spec"]["volumes"]}
        mounts = [self.node.resolver]
        for mount in self.spec["volumeMounts"]:
            mounts.append((self._volume(volumes[mount["name"]]), mount["mountPath"], mount.get("readOnly")))
        variables = {
            "KUBERNETES_SERVICE_HOST": "127.0.0.1",
            "KUBERNETES_SERVICE_PORT": str(self.node.cluster.port),
        }
        variables |= {each["name"]: self._value(each) for each in self.spec["env"]}
        image = Image.open(self.spec["image"])
        assert image.user == self.manifest["spec"]["securityContext"]["runAsUser"]
        return Container(image, mounts, variables, self.spec.get("workingDir", "/"))

    def _volume(self, volume):
        if claim := volume.get("persistentVolumeClaim"):
            name = self._get(f"persistentvolumeclaims/{claim['claimName']}")["spec"]["volumeName"]
            return self.node.cluster.http.get(f"/api/v1/persistentvolumes/{name}").json()["spec"]["hostPath"][
                "path"
            ]
        files = {}
        if "secret" in volume:
            files = self._secret(volume["secret"]["secretName"])
        elif "projected" in volume:
            token = self.node.cluster.token_of(self.namespace, self.manifest["spec"]["serviceAccountName"])
            files = {
                "token": token,
                "namespace": self.namespace,
                "ca.crt": self.node.cluster.tls.ca.read_text(),
            }
        (folder := self.folder / volume["name"]).mkdir()
        for name, text in files.items():
            (folder / name).write_text(text)
        return folder

    def _value(self, variable):
        match variable.get("valueFrom"):
            case None:
                return variable["value"]
            case {"secretKeyRef": {"name": name, "key": key}}:
                return self._secret(name)[key]
            case {"resourceFieldRef": {"resource": "requests.cpu"}}:
                return str(math.ceil(parse_quantity(self.spec["resources"]["requests"]["cpu"])))
            case {"fieldRef": {"fieldPath": path}}:
                kind, key = re.fullmatch(r"metadata\.(\w+)\['(.*)'\]", path).groups()
                return self.manifest["metadata"][kind][key]
        raise NotImplementedError(variable)

    def _secret(self, name):
        return {
            key: base64.b64decode(data).decode() for key, data in self._get(f"secrets/{name}")["data"].items()
        }

    def _get(self, path):
        return (
            self.node.cluster.http.get(f"/api/v1/namespaces/{self.namespace}/{path}")
            .raise_for_status()
            .json()
        )


def _expand(argument, variables):
    """`$(NAME)` is a variable's value, and `$$` is `$`."""
    return re.sub(
        r"\$\$|\$\((\w+)\)", lambda each: variables.get(each[1], each[0]) if each[1] else "$", argument
    )
