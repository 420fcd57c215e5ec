# A model service's image for fairseq checkpoints, which need Python 3.10. From the repository's root:
#   docker build -f deploy/images/fairseq.Dockerfile --build-arg EXTRA=ilm --tag sayso-ilm:0.2.0-fairseq .
FROM mambaorg/micromamba:2 AS build
USER root
# translation, ilm or attribution.
ARG EXTRA
ENV ENVIRONMENT=/opt/sayso
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY requirements requirements
COPY clients clients
COPY services services
RUN micromamba create --yes --prefix "$ENVIRONMENT" --file requirements/fairseq.yml \
    && "$ENVIRONMENT/bin/python" -m pip install --no-cache-dir ".[${EXTRA:?}]"

FROM debian:bookworm-slim
RUN useradd --uid 65532 --user-group --home-dir /tmp sayso \
    && install --directory --owner sayso --group sayso /models /corpora
COPY --from=build /opt/sayso /opt/sayso
ENV PATH=/opt/sayso/bin:$PATH HF_HOME=/models/huggingface SAYSO_HOME=/corpora TORCH_DISABLE_NATIVE_JIT=1
USER 65532:65532
ENTRYPOINT ["sayso"]
