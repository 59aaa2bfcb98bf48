{# NULL as one of: number, text, boolean, date. #}
{% macro typed_null(kind) %}
    {{ return("cast(null as " ~ (kind if kind in ("boolean", "date") else oddsmith.type_name(kind)) ~ ")") }}
{% endmacro %}
