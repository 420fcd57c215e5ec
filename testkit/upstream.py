"""Stand-ins for someone's API and for OpenAI's realtime socket, which give the answers that a test sets."""

import contextlib
import email
import email.policy
import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

BREAK_OFF = object()
"""Among a stream's chunks: the connection is lost here."""


@dataclass
class Upstream:
    url: str = ""
    status: int = 200
    content_type: str = "application/json"
    body: object = '{"text": "Estoy cansado."}'
    """Text or bytes; or a stream, as a list of those and of functions to call between them; or a function
    from the request's fields to any of these."""
    headers: dict = field(default_factory=dict)
    requests: list = field(default_factory=list)
    """Each one's path, headers and fields."""
    open_streams: set = field(default_factory=set)


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024


@contextlib.contextmanager
def upstream():
    state = Upstream()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self):
            sent = self.rfile.read(int(self.headers["Content-Length"] or 0))
            fields = _fields(self.headers["Content-Type"] or "", sent)
            state.requests.append((self.path, self.headers, fields))
            body = state.body(fields) if callable(state.body) else state.body
            self.send_response(state.status)
            for name, value in {
                "Content-Type": state.content_type,
                "X-Request-Id": "7",
                **state.headers,
            }.items():
                self.send_header(name, value.encode().decode("latin-1"))
            if isinstance(body, list):
                self.send_header("Transfer-Encoding", "chunked")
                self.end_headers()
                self.stream(body)
            else:
                self.send_header("Content-Length", str(len(_bytes(body))))
                self.end_headers()
                self.wfile.write(_bytes(body))

        do_GET = do_POST

        def stream(self, chunks):
            state.open_streams.add(self)
            try:
                for chunk in [*chunks, b""]:
                    if chunk is BREAK_OFF:
                        raise ConnectionError
                    if callable(chunk):
                        chunk(self.connection)
                    else:
                        self.wfile.write(b"%x\r\n%s\r\n" % (len(_bytes(chunk)), _bytes(chunk)))
            except ConnectionError:
                self.close_connection = True
            finally:
                state.open_streams.discard(self)

        def handle(self):
            with contextlib.suppress(ConnectionError):
                super().handle()

        def log_message(self, *_):
            pass

    with _Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        state.url = f"http://127.0.0.1:{server.server_port}/v1"
        try:
            yield state
        finally:
            server.shutdown()


def until_closed(connection):
    """Among a stream's chunks: wait until the caller hangs up."""
    connection.recv(1)
    raise ConnectionError


def _bytes(body):
    return body.encode() if isinstance(body, str) else body


def _fields(content_type, body):
    if "json" in content_type:
        return json.loads(body)
    if "multipart" not in content_type:
        return parse_qs(body.decode())
    sent = email.message_from_bytes(
        f"Content-Type: {content_type}\r\n\r\n".encode() + body, policy=email.policy.HTTP
    )
    return {
        part.get_param("name", header="content-disposition"): part.get_payload(decode=True)
        for part in sent.iter_parts()
    }


@dataclass
class RealtimeUpstream:
    url: str = ""
    events: list = field(default_factory=list)
    """Sent in answer to the first audio."""
    requests: list = field(default_factory=list)
    received: list = field(default_factory=list)
    open_sockets: set = field(default_factory=set)


@contextlib.contextmanager
def realtime_upstream():
    """It sends the `openai` package's `RealtimeTranslationServerEvent`s, and refuses the key "wrong"."""
    state = RealtimeUpstream()

    def admit(connection, request):
        state.requests.append(request)
        return (
            connection.respond(401, "wrong key")
            if "wrong" in request.headers.get("Authorization", "")
            else None
        )

    def answer(socket, event):
        session = {"id": "sess_1", "type": "translation", "model": "m", "expires_at": 0, "audio": {}}
        replies = {
            "open": [{"type": "session.created", "session": session}],
            "session.update": [{"type": "session.updated", "session": session | event.get("session", {})}],
            "session.input_audio_buffer.append": state.events,
            "session.close": [{"type": "session.closed"}],
        }
        for number, reply in enumerate(replies[event["type"]]):
            if reply is BREAK_OFF:
                return socket.close_socket()
            socket.send(json.dumps({"event_id": f"{event['type']}-{number}", **reply}))
        return socket.close() if event["type"] == "session.close" else None

    def converse(socket):
        state.open_sockets.add(socket)
        with contextlib.suppress(ConnectionClosed):
            answer(socket, {"type": "open"})
            for message in socket:
                state.received.append(json.loads(message))
                answer(socket, state.received[-1])
        state.open_sockets.discard(socket)

    with serve(converse, "127.0.0.1", 0, process_request=admit) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        state.url = f"http://127.0.0.1:{server.socket.getsockname()[1]}/v1"
        yield state
