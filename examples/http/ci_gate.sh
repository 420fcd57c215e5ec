#!/usr/bin/env bash
# Fails a build if a system misgenders a speaker, or may do: ci_gate.sh OUTPUTS.jsonl
# Each row has the system's `translation`, its `source`, and the `speaker`'s declared gender.
sayso check "$1" --to es --strict
