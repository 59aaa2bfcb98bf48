{% macro snowflake__type_name(kind) %}
    {{ return({"number": "double", "float": "double", "text": "varchar", "byte": "smallint"}[kind]) }}
{% endmacro %}
