"""Translates a recording with OpenAI's own client, in a declared gender: openai_client.py RECORDING"""

import os
import sys
from pathlib import Path

from openai import OpenAI

url = os.environ.get("SAYSO_URL", "http://127.0.0.1:8000")
client = OpenAI(base_url=f"{url}/v1", api_key=os.environ.get("SAYSO_API_KEY", "none"))
translation = client.audio.transcriptions.create(
    file=Path(sys.argv[1]), model="any", language="es", extra_body={"speaker": "feminine"}
)
print(translation.text)
