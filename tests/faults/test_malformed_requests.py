"""Requests that the SDK would never send get a refusal with a reason, and harm nothing."""

import itertools
import math
import random

import grpc
import pytest
from google.protobuf.descriptor import FieldDescriptor as Field
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from sayso.transport.deployment import MAX_MESSAGE_BYTES
from testkit.messages import METHODS, PAST_THE_WINDOW, VALID, faults, message

REASONS = ("BAD_INPUT", "BAD_AUDIO", "UNKNOWN_LANGUAGE", "UNKNOWN_NEUTRAL_STYLE")


@pytest.fixture(scope="module")
def send(server):
    """Returns the call once it has ended. Every valid request is answered, before and after."""
    with grpc.insecure_channel(server) as channel:

        def send(method, *bodies):
            call = channel.stream_stream(f"/sayso.v1.{method}")(iter(bodies), timeout=120)
            try:
                list(call)
            except grpc.RpcError as error:
                return error
            return call

        def answers():
            return {method: send(method, message(method).SerializeToString()).code() for method in VALID}

        assert answers() == dict.fromkeys(METHODS, grpc.StatusCode.OK)
        yield send
        assert answers() == dict.fromkeys(METHODS, grpc.StatusCode.OK)


def malformed(rng):
    """Every fault of every field of every method, and bytes that are no message; then again, drawn anew."""
    while True:
        for method, descriptor in METHODS.items():
            for field, values in faults(rng).items():
                if field in descriptor.input_type.fields_by_name:
                    yield from (
                        (method, field, [message(method, **{field: each}).SerializeToString()])
                        for each in values
                        if not (each is PAST_THE_WINDOW and method.endswith("Align"))
                    )
            whole = message(method).SerializeToString()
            if not descriptor.client_streaming:
                yield method, "no message", []
            yield (
                method,
                "a field that is cut short",
                [whole + b"\x7a\x7f" + rng.randbytes(rng.randrange(127))],
            )
            yield method, "noise", [whole + b"\x07" + rng.randbytes(50)]


def test_a_thousand_malformed_requests_are_each_an_invalid_argument_with_a_reason(send):
    requests = list(itertools.islice(malformed(random.Random(0)), 1000))
    assert {method for method, _, _ in requests} == set(METHODS)
    for method, fault, bodies in requests:
        call, info = send(method, *bodies), error_details_pb2.ErrorInfo()
        assert call.code() is grpc.StatusCode.INVALID_ARGUMENT, (method, fault, call.details())
        assert rpc_status.from_call(call).details[0].Unpack(info)
        assert (info.domain, info.reason in REASONS) == ("sayso", True)


@pytest.mark.parametrize("method", METHODS)
def test_a_message_past_the_limit_is_refused(send, method):
    assert send(method, bytes(MAX_MESSAGE_BYTES + 1)).code() is grpc.StatusCode.RESOURCE_EXHAUSTED


def mutate(target, rng):
    """Set any one field, however deep, to an odd value of its type."""
    field = rng.choice(list(target.DESCRIPTOR.fields))
    held = getattr(target, field.name)
    is_list = hasattr(held, "append")
    if field.type == Field.TYPE_MESSAGE:
        return mutate((rng.choice(held) if held else held.add()) if is_list else held, rng)
    value = rng.choice(
        {
            Field.TYPE_STRING: [
                "",
                " ",
                "\0",
                "a/b",
                "'",
                "İ",
                "\u0301",
                "😀",
                "de",
                "cansada",
                "Estoy " * 150,
                "<|en|>",
            ],
            Field.TYPE_BYTES: [b"", bytes(4), b"\0\0\0?", bytes(6400), b"\0\0\0?" * 300, rng.randbytes(6400)],
            Field.TYPE_BOOL: [True, False],
            Field.TYPE_FLOAT: [math.nan, math.inf, 0],
            Field.TYPE_DOUBLE: [math.nan, -1, 1e-300],
            Field.TYPE_UINT64: [0, 2**64 - 1],
        }.get(field.type, [-(2**31), -1, 1, 2, 7, 2**31 - 1])
    )
    return held.append(value) if is_list else setattr(target, field.name, value)


def test_odd_requests_are_answered_or_refused_and_never_fail_a_service(send):
    rng, outcomes = random.Random(0), set()
    methods = [
        name for name, method in METHODS.items() if method.input_type.fields and "AddCorpus" not in name
    ]
    for method in itertools.islice(itertools.cycle(methods), 440):
        request = message(method)
        for _ in range(rng.randint(1, 3)):
            mutate(request, rng)
        call = send(method, request.SerializeToString())
        outcomes.add(call.code().name)
        assert outcomes <= {"OK", "INVALID_ARGUMENT", "NOT_FOUND", "FAILED_PRECONDITION"}, (
            method,
            call.details(),
            str(request)[-600:],
        )
    assert {"OK", "INVALID_ARGUMENT"} <= outcomes
