import httpx

from testkit.streams import reply, resources_at_rest, run_stream
from tests.support.proxy import proxying


def test_streams_that_are_cut_at_either_end_leave_nothing_behind(text_server):
    def run(numbers):
        with httpx.Client(trust_env=False, timeout=60) as http:
            for number in numbers:
                run_stream(http, proxy.gateway.url, number)
        return resources_at_rest(proxy.gateway, proxy.upstream)

    with proxying(text_server, "--metrics-port", 0) as proxy:
        proxy.answer_with(reply, "text/event-stream")
        before, after = run(range(20)), run(range(20, 220))
    assert all(last <= first + 3 for first, last in zip(before, after, strict=True)), (before, after)
    assert proxy.gateway.log[2:] == []
