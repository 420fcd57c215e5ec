"""An Indexed Job, from its submission to its removal. All its state is kept by the cluster."""

from __future__ import annotations

import copy
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from sayso.cluster.api import Manifest, Namespace
from sayso.errors import InputError, SaysoError, ServiceError, UnavailableError

INDEX = "$(JOB_COMPLETION_INDEX)"
"""In an argument, a Pod's own number, from 0."""
RETRIES = 3

_BAD_INPUT = 2
_KEPT_SECONDS = 7 * 86_400
_POLL_SECONDS = 1
_OUTAGE_SECONDS = 300
_INDEX_LABEL = "batch.kubernetes.io/job-completion-index"


def literal(argument: str) -> str:
    """Kubernetes would fill in a `$(NAME)` from the Pod's environment, which holds keys."""
    return argument.replace("$", "$$")


@dataclass(frozen=True)
class Job:
    namespace: Namespace
    name: str

    def submit(self, template: Manifest, arguments: Sequence[str], count: int) -> bool:
        """Run the template's command with these arguments after its own. False if the Job exists."""
        if (found := self.namespace.job(self.name)) and "deletionTimestamp" not in found["metadata"]:
            return False
        self._wait_until_gone()
        pod = copy.deepcopy(template["template"])
        container = pod["spec"]["containers"][0]
        container["args"] = [*container.get("args", ()), *arguments]
        bad_input = {"containerName": container["name"], "operator": "In", "values": [_BAD_INPUT]}
        spec = {
            "completionMode": "Indexed",
            "completions": count,
            "parallelism": count,
            "backoffLimitPerIndex": RETRIES,
            "podFailurePolicy": {
                "rules": [
                    {"action": "Ignore", "onPodConditions": [{"type": "DisruptionTarget", "status": "True"}]},
                    {"action": "FailJob", "onExitCodes": bad_input},
                ]
            },
            "ttlSecondsAfterFinished": _KEPT_SECONDS,
            "template": pod,
        }
        metadata = {"name": self.name, "labels": pod["metadata"]["labels"]}
        self.namespace.create_job(
            {"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": spec}
        )
        return True

    def watch(self, report: Callable[[str], object]) -> Iterator[None]:
        """Yield periodically until every shard is done, and report each cause of delay once.

        A Job that fails is removed, to make way for the next attempt.
        """
        told: set[str] = set()
        answered, seen = time.monotonic(), None
        while True:
            try:
                if not (job := self.namespace.job(self.name)):
                    raise ServiceError(f"the Job {self.name} was deleted; the same command resumes its work")
                status = job["status"]
                if _condition(job, "Complete"):
                    return
                if _condition(job, "Failed"):
                    failure = self._failure(job)
                    self.delete()
                    raise failure
                # Pods are many and large, so they are read only while their state may have changed.
                if status != seen or status.get("ready", 0) < max(status.get("active", 0), 1):
                    for trouble in sorted({*self._troubles(job)} - told):
                        told.add(trouble)
                        report(trouble)
                answered, seen = time.monotonic(), status
            except UnavailableError:
                if time.monotonic() - answered > _OUTAGE_SECONDS:
                    raise
            yield
            time.sleep(_POLL_SECONDS)

    def delete(self) -> None:
        self.namespace.delete_job(self.name)

    def _wait_until_gone(self) -> None:
        end = time.monotonic() + _OUTAGE_SECONDS
        while (job := self.namespace.job(self.name)) and "deletionTimestamp" in job["metadata"]:
            if time.monotonic() > end:
                raise ServiceError(
                    f"an earlier Job {self.name} is still being deleted; try again in a minute"
                )
            time.sleep(_POLL_SECONDS)

    def _pods(self, job: Manifest) -> list[Manifest]:
        pods = self.namespace.list("pod", f"batch.kubernetes.io/controller-uid={job['metadata']['uid']}")
        return sorted(pods, key=lambda pod: pod["metadata"]["creationTimestamp"])

    def _troubles(self, job: Manifest) -> Iterator[str]:
        if not job["status"].get("active"):  # A quota or a policy may refuse the Pods.
            about = f"involvedObject.uid={job['metadata']['uid']},reason=FailedCreate"
            for event in self.namespace.list("event", "", field_selector=about)[:1]:
                yield f"no shard can start: {event['message']}"
        for pod in self._pods(job):
            for condition in pod["status"].get("conditions", ()):
                if condition.get("reason") == "Unschedulable":
                    yield f"a shard waits for a node: {condition.get('message')}"
            for state in _states(pod, "waiting"):
                if state.get("message"):
                    yield f"a shard can't start: {state['message']}"
            for state in _states(pod, "terminated"):
                if state["exitCode"] not in (0, _BAD_INPUT):
                    yield f"{_ending(pod, state)}; it is tried up to {RETRIES} times more"

    def _failure(self, job: Manifest) -> SaysoError:
        ends = [
            (pod, end) for pod in self._pods(job) for end in _states(pod, "terminated") if end["exitCode"]
        ]
        if refusal := next((end for _, end in ends if end["exitCode"] == _BAD_INPUT), None):
            return InputError(_last_words(refusal))
        cause = _ending(*ends[-1]) if ends else _condition(job, "Failed").get("message")
        return ServiceError(f"the Job failed: {cause}; the same command resumes its work")


def _condition(job: Manifest, kind: str) -> Manifest:
    conditions = job["status"].get("conditions", ())
    return next((each for each in conditions if (each["type"], each["status"]) == (kind, "True")), {})


def _states(pod: Manifest, kind: str) -> list[Manifest]:
    return [
        each["state"][kind] for each in pod["status"].get("containerStatuses", ()) if kind in each["state"]
    ]


def _ending(pod: Manifest, end: Manifest) -> str:
    index = pod["metadata"]["annotations"][_INDEX_LABEL]
    return f"shard {index} ended with status {end['exitCode']} ({_last_words(end)})"


def _last_words(end: Manifest) -> str:
    """A container that was killed had no time for any."""
    said = "" if end["exitCode"] > 128 else end.get("message", "").strip().rpartition("\n")[2]
    return str(said.removeprefix("sayso: ") or end.get("reason"))
