"""Describes Sayso's interfaces as lines of text. The files of `released/` hold the released ones."""

import dataclasses
import enum
import importlib
import inspect
import re
import sys

import typer.main
import yaml

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


def python(module_name, name):
    """A name's signature, or its fields, members and methods."""
    value, path = getattr(importlib.import_module(module_name), name), f"{module_name}.{name}"
    yield path
    if inspect.isfunction(value):
        yield from _signature(path, value)
    elif inspect.isclass(value) and issubclass(value, enum.Enum):
        yield from (f"{path}.{member.name} = {member.value}" for member in value)
    elif inspect.isclass(value) and issubclass(value, Exception):
        yield from (f"{path} is a {base.__name__}" for base in value.__mro__[1:-2])
        yield f"{path}.reason = {value.reason}"
    elif inspect.isclass(value) and value.__module__.startswith("sayso"):
        yield from _class(path, value)


def _class(path, kind):
    if dataclasses.is_dataclass(kind):
        yield from (f"{path}.{field.name}" for field in dataclasses.fields(kind))
    yield from _signature(path, kind)
    for name, member in inspect.getmembers(kind):
        if not name.startswith("_") and not hasattr(tuple, name):
            yield f"{path}.{name}"
            if inspect.isfunction(member) or inspect.ismethod(member):
                yield from _signature(f"{path}.{name}", member)


def _signature(path, function):
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    required = [
        each.name for each in parameters if each.default is each.empty and each.kind < each.VAR_KEYWORD
    ]
    yield f"{path}({', '.join(required)})"
    for position, each in enumerate(parameters):
        if each.default is not each.empty:
            place = "" if each.kind is each.KEYWORD_ONLY else f" at {position}"
            yield f"{path}({each.name}={_default(each.default)}){place}"


def _default(value):
    return repr(value.value if isinstance(value, enum.Enum) else value)


def commands():
    from sayso.cli.main import app

    return _command("sayso", typer.main.get_command(app))


def _command(path, command):
    yield path
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for position, each in enumerate(arguments):
        for repeated in {False, each.nargs != 1}:  # What can be given several times can be given once.
            yield f"{path} argument {position}{' repeated' * repeated}{' required' * each.required}"
    for each in command.params:
        for flag in each.opts if each not in arguments else ():
            default = [f"default={each.default}"] if each.default not in (None, False) else []
            variable = [f"from {each.envvar}"] if each.envvar else []
            for repeated in {False, each.multiple}:
                traits = {"flag": each.is_flag, "repeated": repeated, "required": each.required}
                yield " ".join([path, flag, *(name for name in traits if traits[name]), *default, *variable])
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from _command(f"{path} {name}", command.get_command(None, name))


def routes(document):
    """Each route of an OpenAPI document, with the fields that it takes."""
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield (route := f"{method.upper()} {path}")
            for media_type, body in operation.get("requestBody", {}).get("content", {}).items():
                yield from _fields(f"{route} {media_type}", body["schema"], document)


def _fields(path, schema, document):
    if "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    if "properties" in schema:
        yield f"{path} requires {' '.join(sorted(schema.get('required', ())))}"
    for name, field in schema.get("properties", {}).items():
        yield f"{path} {name}" + (f" default={field['default']}" if "default" in field else "")
        yield from _fields(f"{path} {name}", field.get("items", {}), document)


def json_fields(path, value):
    """The path of every field in a JSON value."""
    if isinstance(value, dict):
        for name, each in value.items():
            yield f"{path}.{name}"
            yield from json_fields(f"{path}.{name}", each)
    elif isinstance(value, list):
        for each in value:
            yield from json_fields(f"{path}[]", each)


def answers(http, recording):
    """The JSON fields and headers of the gateway's answers. The command prints the same objects."""
    row = {"source": "Ana is tired. I was lost.", "translation": "Ana está cansada. Estaba perdido."}
    texts = {
        "/v1/check": row | {"speaker": "feminine", "people": True},
        "/v1/check/batch": {"rows": [row]},
        "/v1/ilm": {"translation": "Estoy cansada."},
        "/v1/prevalence": {"pair": "perdida/perdido"},
        "/v1/names": {"rows": [{"source": "I saw Kai today.", "translation": "Hoy vi a Kai."}]},
    }
    forms = {
        "/v1/translate": {"language": "es"},
        "/v1/attribution": {"language": "es"},
        "/v1/audio/translations": {"to_language": "es", "response_format": "verbose_json"},
    }
    responses = {path: http.post(path, json=body | {"language": "es"}) for path, body in texts.items()}
    responses |= {path: http.post(path, data=form, files={"file": recording}) for path, form in forms.items()}
    responses["error"] = http.post("/v1/check", json={})
    for path, response in responses.items():
        yield f"{path} status {response.status_code}"
        yield from (f"{path} header {name}" for name in response.headers if name.startswith("sayso"))
        yield from (each for each in json_fields(path, response.json()) if ".missing." not in each)


def packaging(root):
    """Extras, entry points, environment variables, metrics and the chart's values."""
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    yield from (f"extra {name}" for name in project["optional-dependencies"])
    yield from (f"script {name}" for name in project["scripts"])
    yield from (f"model {name}" for name in project["entry-points"]["sayso.models"])
    source = "".join(
        path.read_text() for top in ("clients", "services") for path in (root / top).rglob("*.py")
    )
    yield from (f"variable {name}" for name in re.findall(r'"(SAYSO_[A-Z_]+)"', source))
    yield from (f"metric {kind} {name}" for kind, name in re.findall(r'= (\w+)\(\s*"(sayso_\w+)"', source))
    yield from json_fields("values", yaml.safe_load((root / "deploy/chart/values.yaml").read_text()))
