# One service's image, for a CPU or for CUDA. From the repository's root:
#   docker build -f deploy/images/Dockerfile --build-arg EXTRA=ilm --tag sayso-ilm:0.2.0 .
ARG BASE=python:3.11-slim-bookworm

# This stage sees none of Sayso's code, so a change to the code installs nothing again.
FROM ${BASE} AS dependencies
RUN pip install --no-cache-dir uv && apt-get update -qq && apt-get install -qq --no-install-recommends binutils
# Sayso's extras, with commas between.
ARG EXTRA
# cu130 for CUDA: PyTorch's wheels bring its libraries, and the node brings the driver. Empty for pip's own index.
ARG UV_TORCH_BACKEND=cpu
# spaCy's pipelines, with spaces between, for `sayso names`.
ARG PIPELINES=""
ENV VIRTUAL_ENV=/opt/sayso UV_LINK_MODE=copy
WORKDIR /source
COPY pyproject.toml requirements/constraints.txt deploy/images/install.sh ./
RUN --mount=type=cache,target=/root/.cache/uv sh install.sh

FROM dependencies AS code
COPY README.md LICENSE ./
COPY clients clients
COPY services services
RUN uv pip install --no-cache --no-deps --prefix /code .
# The grammar's tables, so that no container spends its first checks on them.
RUN if [ -d /dictionaries ]; then PYTHONPATH=clients:services:/dictionaries SAYSO_CACHE=/code/cache \
    /opt/sayso/bin/python -B -m sayso_services.grammar.fill_cache; fi

FROM ${BASE}
RUN useradd --uid 65532 --user-group --home-dir /tmp sayso \
    && install --directory --owner sayso --group sayso /models /corpora
COPY --from=dependencies /opt/sayso /opt/sayso
COPY --from=code /code /opt/sayso
# PyTorch would compile some CUDA kernels with Triton, which needs a C compiler. This image has none.
ENV PATH=/opt/sayso/bin:$PATH HF_HOME=/models/huggingface SAYSO_HOME=/corpora SAYSO_CACHE=/opt/sayso/cache \
    TORCH_DISABLE_NATIVE_JIT=1
RUN --mount=source=deploy/images/compile.py,target=/compile.py python /compile.py
USER 65532:65532
ENTRYPOINT ["sayso"]
