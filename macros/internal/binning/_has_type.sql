{#
    SQL for whether a value is of one of these kinds: integer, float (single precision), text,
    date (with or without a time) or zoned (a time with a zone).
#}
{% macro _has_type(column, kinds) %}
    {{ return(adapter.dispatch("has_type", "oddsmith")(column, kinds)) }}
{% endmacro %}

{# DuckDB and Spark settle this while they plan the query. #}
{% macro default__has_type(column, kinds) %}
    {% set patterns = {
        "integer": "[a-z]*int(eger)?", "float": "float", "text": "(varchar|string|char|enum|uuid).*",
        "date": "date|timestamp.*", "zoned": "timestamp with time zone",
    } %}
    {% set wanted = [] %}
    {% for kind in kinds %} {% do wanted.append(patterns[kind]) %} {% endfor %}
    {{ return("regexp_extract(lower(typeof(" ~ column ~ ")), '(?s)^(" ~ wanted | join("|") ~ ")$', 0) <> ''") }}
{% endmacro %}
