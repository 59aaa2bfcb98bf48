{% macro bigquery__type_name(kind) %}
    {{ return({"number": "float64", "float": "float64", "text": "string", "byte": "int64"}[kind]) }}
{% endmacro %}
