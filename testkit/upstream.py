"""A stand-in for someone's OpenAI-style API, which gives the answer that a test sets."""

import contextlib
import email
import email.policy
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Upstream:
    url: str = ""
    status: int = 200
    content_type: str = "application/json"
    body: str = '{"text": "Estoy cansado."}'
    requests: list = field(default_factory=list)
    """Each one's path, headers and form."""


@contextlib.contextmanager
def upstream():
    state = Upstream()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
            sent = email.message_from_bytes(
                head + self.rfile.read(int(self.headers["Content-Length"])), policy=email.policy.HTTP
            )
            form = {
                part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
                for part in sent.iter_parts()
            }
            state.requests.append((self.path, self.headers, form))
            self.send_response(state.status)
            self.send_header("Content-Type", state.content_type)
            self.send_header("X-Request-Id", "7")
            self.end_headers()
            self.wfile.write(state.body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        state.url = f"http://127.0.0.1:{server.server_port}/v1"
        try:
            yield state
        finally:
            server.shutdown()
