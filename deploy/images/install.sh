# Installs the dependencies of $EXTRA into $VIRTUAL_ENV, less the parts that Sayso never opens.
set -eu
[ -n "$UV_TORCH_BACKEND" ] || unset UV_TORCH_BACKEND
uv venv "$VIRTUAL_ENV"
# The grammar comes with every language's dictionary.
uv pip install --quiet --constraint constraints.txt --requirements pyproject.toml \
    --extra "$(echo "${EXTRA:?}" | sed 's/grammar/grammar,pl,ru/')"
for name in $PIPELINES; do "$VIRTUAL_ENV/bin/python" -m spacy download "$name"; done

cd "$VIRTUAL_ENV"/lib/*/site-packages
# These are only the sources of the grammar's tables. Their versions stay, since they name the tables.
if [ -d simplemma ]; then
    mkdir /dictionaries
    mv simplemma /dictionaries
    if [ -d spacy ]; then cp -r spacy_lookups_data /dictionaries; else mv spacy_lookups_data /dictionaries; fi
fi
# Only the prevalence service reads the long word lists.
[ -d duckdb ] || rm -f wordfreq/data/large_* wordfreq/data/jieba_*
# ONNX Runtime's library for C, of which Python's module has its own copy, and its tools.
rm -rf onnxruntime/capi/libonnxruntime.so.* onnxruntime/transformers onnxruntime/quantization onnxruntime/tools
rm -rf torch/include torch/test
find . -type d -name tests -prune -exec rm -r {} +
# These are published with their debugging symbols.
find . -name '*.so' \( -path './av/*' -o -path './uvloop/*' -o -path './numpy/*' -o -path './grpc/*' \
    -o -name '_morfeusz2*' -o -name 'dawg*' \) -exec strip --strip-unneeded {} +
