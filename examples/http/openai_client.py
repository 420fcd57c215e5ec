"""Translates a recording with OpenAI's own client, in a declared gender: openai_client.py RECORDING"""

import os
import sys
from pathlib import Path

from openai import OpenAI

url = os.environ.get("SAYSO_URL", "http://127.0.0.1:8000")
client = OpenAI(base_url=f"{url}/v1", api_key=os.environ.get("SAYSO_API_KEY", "none"))
translation = client.audio.translations.create(
    file=Path(sys.argv[1]), model="whisper-1", extra_body={"to_language": "es", "speaker": "feminine"}
)
print(translation.text)
