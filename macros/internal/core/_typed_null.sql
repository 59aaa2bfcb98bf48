{# NULL as one of: number, text, boolean, date. #}
{% macro _typed_null(kind) %}
    {{ return("cast(null as " ~ (kind if kind in ("boolean", "date") else oddsmith._type_name(kind)) ~ ")") }}
{% endmacro %}
