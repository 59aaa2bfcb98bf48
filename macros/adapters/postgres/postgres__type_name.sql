{% macro postgres__type_name(kind) %}
    {{ return({"number": "double precision", "float": "real", "text": "text", "byte": "smallint"}[kind]) }}
{% endmacro %}
