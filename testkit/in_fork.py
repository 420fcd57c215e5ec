"""Runs one of a fork's own scripts, in fairseq's environment: in_fork.py FORK SCRIPT [ARGUMENT...]"""

import importlib.util
import runpy
import sys
import types
from pathlib import Path

import numpy as np

from sayso_services.models.fairseq import fork


def in_batches(indices, count_tokens, max_tokens, max_sentences, multiple):
    return [list(indices[at : at + max_sentences]) for at in range(0, len(indices), max_sentences)]


_, root, script, *arguments = sys.argv
stock = importlib.util.find_spec("fairseq").submodule_search_locations
fork.prepare(root)
sys.modules["fairseq"].__path__ += stock  # For the compiled BLEU that `generate.py` ends with.
# Its scripts, unlike Sayso, batch with a module that `setup.py` compiles, and use NumPy's old names.
batching = sys.modules["fairseq.data.data_utils_fast"] = types.ModuleType("data_utils_fast")
batching.batch_by_size_fast, batching.batch_fixed_shapes_fast = in_batches, None
np.float, np.int = float, int
sys.argv = [script, *arguments]
runpy.run_path(str(Path(root, script)), run_name="__main__")
