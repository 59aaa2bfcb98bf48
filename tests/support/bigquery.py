"""Runs SQL in BigQuery's dialect, offline, in a build of Google's own analyzer and evaluator."""

import datetime
import json
from functools import cache
from unittest import mock

import pyarrow as pa
import wasmtime
from zetasql.api import CatalogBuilder, PreparedQuery
from zetasql.core import ZetaSqlLocalService
from zetasql.types import (
    AnalyzerOptions,
    LanguageOptions,
    ProductMode,
    SimpleCatalog,
    Type,
    TypeKind,
    ZetaSQLBuiltinFunctionOptions,
)

_TYPES = {
    pa.types.is_boolean: "bool",
    pa.types.is_integer: "int64",
    pa.types.is_floating: "float64",
    pa.types.is_decimal: "numeric",
    pa.types.is_date: "date",
    pa.types.is_timestamp: "timestamp",
}


@cache
def _setting():
    # Compiling the engine takes half a minute, unless wasmtime may keep the result.
    config = wasmtime.Config()
    config.cache = True
    with mock.patch("zetasql.core.wasm_client.Config", return_value=config):
        ZetaSqlLocalService.get_instance()
    language = LanguageOptions.maximum_features()
    language.product_mode = ProductMode.PRODUCT_EXTERNAL
    functions = ZetaSQLBuiltinFunctionOptions(language_options=language)
    catalog = CatalogBuilder("book").with_builtin_functions(functions).build()
    # BigQuery documents these as other names of INT64.
    catalog.named_type = [
        SimpleCatalog.NamedType(name=name, type=Type(type_kind=TypeKind.TYPE_INT64))
        for name in ("integer", "smallint", "bigint")
    ]
    return AnalyzerOptions(language_options=language), catalog


def _literal(value, kind):
    name = next((name for matches, name in _TYPES.items() if matches(kind)), "string")
    name = "datetime" if name == "timestamp" and not kind.tz else name
    text = "null" if value is None else json.dumps(str(value), ensure_ascii=False)
    return f"cast({text} as {name})"


def _table(name, rows):
    fields = [f"`{field.name}`" for field in rows.schema]
    structs = [
        ", ".join(
            f"{_literal(v, kind)} as {field}"
            for v, kind, field in zip(row.values(), rows.schema.types, fields, strict=True)
        )
        for row in rows.to_pylist()
    ]
    return f"`{name}` as (select * from unnest([struct({'), struct('.join(structs)})]))"


def _python(cell):
    if cell.date_value is not None:
        return datetime.date(1970, 1, 1) + datetime.timedelta(cell.date_value)
    values = (cell.int64_value, cell.double_value, cell.string_value, cell.bool_value)
    return next((value for value in values if value is not None), None)


def on_bigquery(sql, **tables):
    """The query's rows as tuples. `tables` are Arrow tables, by the names that it reads."""
    if tables:
        sql = f"with {', '.join(_table(*each) for each in tables.items())} select * from ({sql}\n)"
    options, catalog = _setting()
    builder = PreparedQuery.builder().set_sql(sql).set_analyzer_options(options)
    with builder.set_catalog(catalog).prepare() as query:
        return [tuple(map(_python, row.cell)) for row in query.execute().content.table_data.row]
