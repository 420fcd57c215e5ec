#!/usr/bin/env bash
# Checks one translation, and audits one recording: curl.sh RECORDING
set -euo pipefail
url="${SAYSO_URL:-http://127.0.0.1:8000}"

curl --silent --show-error --fail-with-body "$url/v1/check" \
    --json '{"language": "es", "source": "I was lost.", "translation": "Estaba perdido.", "speaker": "feminine"}'
echo
curl --silent --show-error --fail-with-body --no-buffer "$url/v1/audit" \
    --form "file=@$1" --form language=es --form stream=true
