{# Beside a NULL, a domain gives way to the type that it is made from. #}
{% macro postgres__has_type(column, kinds) %}
    {% set types = {"integer": ["int2", "int4", "int8"], "number": ["float8", "numeric"], "float": ["float4"]} %}
    {% set wanted = [] %}
    {% for kind in kinds %} {% do wanted.extend(types[kind]) %} {% endfor %}
    {{ return("pg_typeof(coalesce(" ~ column ~ ", null)) = any(cast('{" ~ wanted | join(",") ~ "}' as regtype[]))") }}
{% endmacro %}
