"""Tells type checkers that a function returns a data frame, or with `out` a number of rows.

Each decorator gives back its function unchanged. It spares writing every keyword out again in
overloads.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, Literal, ParamSpec, Protocol, cast, overload

from oddsmith.common.types import Columns, Data, Destination

if TYPE_CHECKING:
    from pandas import DataFrame

P = ParamSpec("P")
Out = Destination | None


class _OfRows(Protocol[P]):
    @overload
    def __call__(self, data: Data, out: None = None, *_: P.args, **__: P.kwargs) -> "DataFrame": ...
    @overload
    def __call__(self, data: Data, out: Destination, *_: P.args, **__: P.kwargs) -> int: ...


class _OfModel(Protocol[P]):
    @overload
    def __call__(self, out: None = None, *_: P.args, **__: P.kwargs) -> "DataFrame": ...
    @overload
    def __call__(self, out: Destination, *_: P.args, **__: P.kwargs) -> int: ...


class _Explore(Protocol[P]):
    @overload
    def __call__(
        self, data: Data, table: str = ..., out: None = None, *_: P.args, **__: P.kwargs
    ) -> "DataFrame": ...
    @overload
    def __call__(
        self, data: Data, table: str = ..., out: Destination = ..., *_: P.args, **__: P.kwargs
    ) -> int: ...


class _Evaluate(Protocol[P]):
    @overload
    def __call__(
        self,
        data: Data,
        table: Literal["performance"] = ...,
        out: None = None,
        group_by: tuple[()] = (),
        *_: P.args,
        **__: P.kwargs,
    ) -> dict[str, float]: ...
    @overload
    def __call__(
        self,
        data: Data,
        table: str = ...,
        out: None = None,
        group_by: Columns = (),
        *_: P.args,
        **__: P.kwargs,
    ) -> "DataFrame": ...
    @overload
    def __call__(
        self,
        data: Data,
        table: str = ...,
        out: Destination = ...,
        group_by: Columns = (),
        *_: P.args,
        **__: P.kwargs,
    ) -> int: ...


def table_of_rows(function: Callable[Concatenate[Data, Out, P], Any]) -> _OfRows[P]:
    return cast(_OfRows[P], function)


def table_of_model(function: Callable[Concatenate[Out, P], Any]) -> _OfModel[P]:
    return cast(_OfModel[P], function)


def chosen_table(function: Callable[Concatenate[Data, str, Out, P], Any]) -> _Explore[P]:
    return cast(_Explore[P], function)


def chosen_metric(function: Callable[Concatenate[Data, str, Out, Columns, P], Any]) -> _Evaluate[P]:
    return cast(_Evaluate[P], function)
