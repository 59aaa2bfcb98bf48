{# SQL for whether a column is of one of these kinds: integer, number or float (single precision). #}
{% macro _has_type(column, kinds) %}
    {{ return(adapter.dispatch("has_type", "oddsmith")(column, kinds)) }}
{% endmacro %}

{# DuckDB and Spark settle this while they plan the query. #}
{% macro default__has_type(column, kinds) %}
    {% set patterns = {"integer": "[a-z]*int(eger)?", "number": "double|decimal.*", "float": "float"} %}
    {% set wanted = [] %}
    {% for kind in kinds %} {% do wanted.append(patterns[kind]) %} {% endfor %}
    {{ return("regexp_extract(lower(typeof(" ~ column ~ ")), '^(" ~ wanted | join("|") ~ ")$', 0) <> ''") }}
{% endmacro %}
