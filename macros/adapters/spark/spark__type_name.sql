{# Spark's tinyint is signed, so it cannot number 256 bins. #}
{% macro spark__type_name(kind) %}
    {{ return({"number": "double", "float": "float", "text": "string", "byte": "smallint"}[kind]) }}
{% endmacro %}
