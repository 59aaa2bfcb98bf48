{% macro trino__type_name(kind) %}
    {{ return({"number": "double", "float": "real", "text": "varchar", "byte": "smallint"}[kind]) }}
{% endmacro %}
