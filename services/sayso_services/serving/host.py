"""What the services of one process share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sayso.deployment import MODEL_SERVICES, Deployment

if TYPE_CHECKING:
    from sayso_services.models.placement import Placement
    from sayso_services.models.worker import Worker


class Host:
    def __init__(self, deployment: Deployment) -> None:
        self.deployment = deployment
        self._workers: dict[Placement, Worker] = {}

    def worker(self, service: str) -> Worker:
        """The service's model. Services with the same device and dtype share one copy."""
        # Imported here, since the services that have no model run without PyTorch.
        from sayso_services.models.backends import load_model
        from sayso_services.models.placement import Placement
        from sayso_services.models.worker import Worker

        deployment = self.deployment

        def placement_of(name: str) -> Placement:
            return Placement.parse(
                deployment.devices.get(name, "auto"), deployment.dtypes.get(name, "float32")
            )

        placement = placement_of(service)
        if placement not in self._workers:
            with_encoder = any(
                name in MODEL_SERVICES and name != "ilm" and placement_of(name) == placement
                for name in deployment.services or MODEL_SERVICES
            )
            self._workers[placement] = Worker(
                load_model(
                    deployment.model, placement, with_encoder=with_encoder, user_dir=deployment.user_dir
                )
            )
        return self._workers[placement]
