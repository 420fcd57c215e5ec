"""Stands for the kubelets and the cluster's DNS."""

import contextlib
import ipaddress
import itertools
import random
import re
import threading

from testkit.container import resolver_mount
from testkit.dns import name_server
from tests.cluster.pod import Pod


class Node:
    def __init__(self, cluster, folder):
        self.cluster, self.folder = cluster, folder
        self.pods, self.namespaces, self.stopping = {}, set(), threading.Event()
        """Only the Pods of these namespaces are run."""
        self.addresses = map(
            ipaddress.IPv4Address, itertools.count(0x7F000001 + (random.randrange(1, 250) << 16))
        )

    @contextlib.contextmanager
    def running(self):
        with name_server(self._resolve) as server:
            self.resolver = resolver_mount(self.folder, server)
            (watcher := threading.Thread(target=self._watch)).start()
            try:
                yield self
            finally:
                self.stopping.set()
                for thread in [watcher, *self.pods.values()]:
                    thread.join()

    def of(self, namespace, component):
        """The Pods that have been run, oldest first."""
        wanted = namespace, component
        return [pod for pod in [*self.pods.values()] if (pod.namespace, pod.component) == wanted]

    def behind(self, service):
        selector, namespace = service["spec"]["selector"].items(), service["metadata"]["namespace"]
        ready = (pod for pod in [*self.pods.values()] if pod.is_ready and pod.namespace == namespace)
        return [pod for pod in ready if selector <= pod.manifest["metadata"]["labels"].items()]

    def _resolve(self, name):
        if match := re.fullmatch(r"([^.]+)\.([^.]+)\.svc\.cluster\.local", name):
            answer = self.cluster.http.get(f"/api/v1/namespaces/{match[2]}/services/{match[1]}")
            if answer.is_success and answer.json()["spec"]["clusterIP"] == "None":
                return [pod.address for pod in self.behind(answer.json())]
        return []

    def _watch(self):
        while not self.stopping.wait(0.3):
            for namespace in [*self.namespaces]:
                for manifest in self.cluster.items(f"/api/v1/namespaces/{namespace}/pods"):
                    if (uid := manifest["metadata"]["uid"]) in self.pods:
                        self.pods[uid].manifest = manifest
                    elif "nodeName" in manifest["spec"]:
                        self.pods[uid] = Pod(self, manifest)
                        self.pods[uid].start()
