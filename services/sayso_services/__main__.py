"""The services' process. `sayso serve` and `Client.local()` start it, with a `Deployment` as JSON."""

import sys

from sayso.transport.deployment import Deployment
from sayso_services.serving.process import run_embedded, run_standalone

if __name__ == "__main__":
    deployment = Deployment.from_json(sys.argv[1])
    if deployment.services or deployment.gateway:
        sys.exit(run_standalone(deployment))
    run_embedded(deployment)
