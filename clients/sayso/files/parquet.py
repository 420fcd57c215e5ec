"""Parquet, which bare Sayso can't read or write."""

from __future__ import annotations

import importlib.util
import types
import typing
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from sayso.errors import UnsupportedError
from sayso.files.writing import replacing


def require_parquet() -> None:
    if not importlib.util.find_spec("pyarrow"):
        raise UnsupportedError("this needs Parquet; install Sayso's [study] or [all] extra")


def write_parquet(path: Path, columns: Mapping[str, Any], rows: Iterable[Mapping[str, Any]]) -> None:
    """`columns` gives each one's Python type, so that a column of nulls has a type too."""
    import pyarrow.parquet

    def arrow_type(kind: Any) -> Any:
        if typing.get_origin(kind) is types.UnionType:
            return arrow_type(typing.get_args(kind)[0])
        if typing.get_origin(kind) is list:
            return pyarrow.list_(arrow_type(typing.get_args(kind)[0]))
        return {str: pyarrow.string(), int: pyarrow.int64(), float: pyarrow.float64(), bool: pyarrow.bool_()}[
            kind
        ]

    schema = pyarrow.schema({name: arrow_type(kind) for name, kind in columns.items()})
    with replacing(path) as draft:
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(list(rows), schema), draft)
