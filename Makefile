PYTHON ?= python3
# .ci/run replaces this with uv. $(1) is the environment's bin folder.
INSTALL ?= $(1)/python -m pip install --quiet
PYTEST = $(BIN)/pytest --dist loadgroup --no-loadscope-reorder
BIN := .venv/bin
FLOOR := .venv-floor/bin
FAIRSEQ := .venv-fairseq/bin
PROTOC = $(FLOOR)/python -m grpc_tools.protoc -I protos protos/sayso/v1/*.proto \
	--python_out=$(1) --pyi_out=$(1) --grpc_python_out=$(1)

.PHONY: setup demo test test-quick lint format stubs agents fairseq pipelines cluster breaking tagger \
	images sidecar gpu-packages gpu gpu-benchmark

setup: .venv/installed

demo: setup
	$(BIN)/sayso demo

# Tests whose environment comes from conda-forge skip where there is no micromamba. Many tests wait for a
# server, so three processes keep two cores busy.
test: setup .venv-floor/installed agents $(if $(shell command -v micromamba),fairseq pipelines cluster)
	$(PYTEST) --numprocesses 3 -m 'not images'

test-quick: setup
	$(PYTEST) --numprocesses 2 -m 'not slow' tests/sdk tests/gateway tests/grammar tests/files tests/text

# Builds every CPU image and one for fairseq, and runs the chart, its Jobs and the Compose file from them.
images: setup cluster fairseq pipelines
	$(BIN)/python -m testkit.images
	$(BIN)/pytest tests/cluster

sidecar: setup cluster
	$(BIN)/python -m testkit.images grammar-gateway

# Gathers into build/gpu the few packages that `make gpu` needs. Of Sayso, only the list of its models stays.
GPU_PYTHON ?= 3.12
gpu-packages: setup
	rm -rf build/gpu
	$(BIN)/python -m pip install --quiet --no-deps --no-compile --python-version $(GPU_PYTHON) --target build/gpu \
		-r requirements/gpu.txt .
	cd build/gpu && rm -r bin sayso sayso_services wordfreq/data/large_* wordfreq/data/jieba_*

# For a machine with PyTorch and transformers but no network. DEVICE=cpu rehearses it.
DEVICE ?= cuda
gpu gpu-benchmark: export PYTHONPATH = clients:services:build/gpu
gpu gpu-benchmark: export HF_HUB_OFFLINE = 1
gpu:
	$(PYTHON) -c "import torch; torch.ones(1, device='$(DEVICE)')"
	$(PYTHON) -m pytest --numprocesses auto --maxprocesses 8 -m gpu --device $(DEVICE) \
		$(addprefix tests/models/test_,gpu.py contract.py batching.py)

gpu-benchmark:
	$(PYTHON) -m benchmarks.gpu --device $(DEVICE)

# Trains the tagger from the committed labels. It resumes; delete build/tagger to start again.
tagger: setup
	$(BIN)/python -m training.prepare
	$(BIN)/python -m training.fit student --rows 600000
	$(BIN)/python -m training.export

lint: setup .venv-floor/installed breaking
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/buf lint
	rm -rf build/stubs && mkdir -p build/stubs && $(call PROTOC,build/stubs)
	diff -r -x __init__.py -x __pycache__ build/stubs/sayso/v1 clients/sayso/v1 || \
		{ echo "The stubs are out of date: run make stubs."; exit 1; }

# The protos must stay compatible with the last release, and with the previous main where there is a history:
# the main that this work started from, or else the commit before.
PREVIOUS ?= $(firstword $(filter-out $(shell git rev-parse -q --verify HEAD 2>/dev/null), \
	$(foreach main,origin/main main HEAD^,$(shell git merge-base HEAD $(main) 2>/dev/null))))
breaking: setup
	$(BIN)/buf breaking --against protos/released.binpb
ifneq ($(PREVIOUS),)
	rm -rf build/previous && mkdir -p build/previous
	git archive $(PREVIOUS) buf.yaml protos | tar -x -C build/previous
	$(BIN)/buf breaking --against build/previous
endif

format: setup
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

stubs: .venv-floor/installed
	$(call PROTOC,clients)

agents: .venv-agents/installed

fairseq: .venv-fairseq/installed

pipelines: .venv-pipelines/installed

cluster: .venv-cluster/installed

.venv/installed: pyproject.toml requirements/constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(call INSTALL,$(BIN)) -c requirements/constraints.txt -e '.[all,dev]'
	touch $@

# Bare Sayso on the oldest gRPC and protobuf that it admits, with the stub generator of the same age.
.venv-floor/installed: pyproject.toml requirements/floor.txt
	test -x $(FLOOR)/pip || $(PYTHON) -m venv .venv-floor
	$(call INSTALL,$(FLOOR)) -r requirements/floor.txt -e .
	touch $@

# Bare Sayso with the frameworks of voice agents, which need older libraries than the services are tested on.
.venv-agents/installed: pyproject.toml
	test -x .venv-agents/bin/pip || $(PYTHON) -m venv .venv-agents
	$(call INSTALL,.venv-agents/bin) -e '.[pipecat,livekit,litellm]' 'livekit-agents[openai]'
	touch $@

# fairseq does not import on Python 3.11, so its services get an environment of their own, from conda-forge.
.venv-fairseq/installed: pyproject.toml requirements/fairseq.yml
	test -x $(FAIRSEQ)/python || micromamba create --yes --quiet --prefix $(CURDIR)/.venv-fairseq --file requirements/fairseq.yml
	$(call INSTALL,$(FAIRSEQ)) -e '.[translation,ilm,attribution]' pytest pytest-timeout
	touch $@

# spaCy's English and German pipelines, which the tests load by their folders.
.venv-pipelines/installed:
	micromamba create --yes --quiet --no-deps --channel conda-forge --prefix $(CURDIR)/.venv-pipelines \
		spacy-model-en_core_web_sm spacy-model-de_core_news_sm
	touch $@

# A Kubernetes control plane, and the programs that read the files of deploy/.
.venv-cluster/installed: requirements/cluster.yml
	rm -rf .venv-cluster
	micromamba create --yes --quiet --prefix $(CURDIR)/.venv-cluster --file requirements/cluster.yml
	touch $@
