{# DuckDB only. A long list as one text, which is parsed far faster than as many numbers. #}
{% macro _list_literal(items, kind="double") %}
    {{ return("cast('[" ~ items ~ "]' as " ~ kind ~ "[])") }}
{% endmacro %}
