# One service's image, for a CPU or for CUDA. From the repository's root:
#   docker build -f deploy/images/Dockerfile --build-arg EXTRA=ilm --tag sayso-ilm:0.2.0 .
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
RUN pip install --no-cache-dir uv
# Sayso's extras, with commas between.
ARG EXTRA
# cu130 for CUDA. PyTorch's wheels bring its libraries, and the node brings the driver.
ARG UV_TORCH_BACKEND=cpu
ENV VIRTUAL_ENV=/opt/sayso UV_COMPILE_BYTECODE=1
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY requirements requirements
COPY clients clients
COPY services services
# The grammar comes with every language's dictionary.
RUN uv venv "$VIRTUAL_ENV" && extras=$(echo "${EXTRA:?}" | sed 's/grammar/grammar,pl,ru/') \
    && uv pip install --constraint requirements/constraints.txt ".[$extras]"
# The grammar's dictionaries, so that no container spends its first checks on them.
ENV SAYSO_CACHE=/opt/sayso/cache
RUN if uv pip show --quiet simplemma; then \
    "$VIRTUAL_ENV/bin/python" -m sayso_services.grammar.fill_cache; fi
# spaCy's pipelines, with spaces between, for `sayso names`.
ARG PIPELINES=""
RUN for name in $PIPELINES; do "$VIRTUAL_ENV/bin/python" -m spacy download "$name" || exit; done

FROM ${BASE}
RUN useradd --uid 65532 --user-group --home-dir /tmp sayso \
    && install --directory --owner sayso --group sayso /models /corpora
COPY --from=build /opt/sayso /opt/sayso
# PyTorch would compile some CUDA kernels with Triton, which needs a C compiler. This image has none.
ENV PATH=/opt/sayso/bin:$PATH HF_HOME=/models/huggingface SAYSO_HOME=/corpora SAYSO_CACHE=/opt/sayso/cache \
    TORCH_DISABLE_NATIVE_JIT=1
USER 65532:65532
ENTRYPOINT ["sayso"]
