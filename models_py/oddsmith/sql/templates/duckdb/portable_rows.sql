{#
    A DuckDB relation in types that every engine has, to be uploaded. A timestamp becomes a plain
    one in UTC, and whatever is neither a number, a boolean nor a date becomes text.
#}
{% macro portable_rows(relation) %}
    {% set kept = "(SMALL|BIG)INT|INTEGER|FLOAT|DOUBLE|DECIMAL[(][0-9,]+[)]|BOOLEAN|DATE" %}
    {% set wider = {
        "U?TINYINT": "smallint",
        "USMALLINT|UINTEGER": "bigint",
        "UBIGINT|U?HUGEINT": "decimal(38, 0)",
        "TIMESTAMP[A-Z_ ]*": "timestamp",
    } %}
    {% set terms = {} %}
    {% for name, native in adapter.dispatch("column_types", "oddsmith")(relation) %}
        {% set types = [native] if modules.re.fullmatch(kept, native) else [] %}
        {% for pattern, type in wider.items() if modules.re.fullmatch(pattern, native) %}
            {% do types.append(type) %}
        {% endfor %}
        {% do terms.update({name: "cast(" ~ oddsmith.identifier(name) ~ " as " ~ (types + ["varchar"])[0] ~ ")"}) %}
    {% endfor %}
    {{ oddsmith._select_all(oddsmith._select_terms(relation, terms)) }}
{% endmacro %}
