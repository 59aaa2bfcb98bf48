{% macro tsql__type_name(kind) %}
    {{ return({"number": "float", "float": "real", "text": "nvarchar(4000)", "byte": "smallint"}[kind]) }}
{% endmacro %}
