{% macro sqlite__type_name(kind) %}
    {{ return({"number": "real", "float": "real", "text": "text", "byte": "integer"}[kind]) }}
{% endmacro %}
