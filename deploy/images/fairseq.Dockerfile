# A model service's image for fairseq checkpoints, which need Python 3.10. From the repository's root:
#   docker build -f deploy/images/fairseq.Dockerfile --build-arg EXTRA=ilm --tag sayso-ilm:0.2.0-fairseq .
ARG BUILDER=mambaorg/micromamba:2
ARG BASE=debian:bookworm-slim

FROM ${BUILDER} AS dependencies
USER root
WORKDIR /source
COPY requirements/fairseq.yml ./
RUN MAMBA_COMPILE_PYC=false micromamba create --yes --quiet --prefix /opt/sayso --file fairseq.yml \
    && micromamba clean --force-pkgs-dirs --yes --quiet && /opt/sayso/bin/pip install --no-cache-dir --target /uv uv
# translation, ilm or attribution.
ARG EXTRA
COPY pyproject.toml ./
# FBK's fork imports scikit-image, whichever service loads it.
RUN /uv/bin/uv pip install --no-cache --python /opt/sayso --requirements pyproject.toml --extra "${EXTRA:?}" scikit-image

FROM dependencies AS code
COPY README.md LICENSE ./
COPY clients clients
COPY services services
RUN /uv/bin/uv pip install --no-cache --python /opt/sayso --no-deps --prefix /code .

FROM ${BASE}
RUN useradd --uid 65532 --user-group --home-dir /tmp sayso \
    && install --directory --owner sayso --group sayso /models /corpora
COPY --from=dependencies /opt/sayso /opt/sayso
COPY --from=code /code /opt/sayso
ENV PATH=/opt/sayso/bin:$PATH HF_HOME=/models/huggingface SAYSO_HOME=/corpora TORCH_DISABLE_NATIVE_JIT=1
RUN --mount=source=deploy/images/compile.py,target=/compile.py python /compile.py
USER 65532:65532
ENTRYPOINT ["sayso"]
