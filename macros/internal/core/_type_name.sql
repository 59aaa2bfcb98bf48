{# The engine's name for one of: number, float, text, byte. #}
{% macro _type_name(kind) %}
    {{ return(adapter.dispatch("type_name", "oddsmith")(kind)) }}
{% endmacro %}

{% macro default__type_name(kind) %}
    {{ return({"number": "double", "float": "float", "text": "varchar", "byte": "utinyint"}[kind]) }}
{% endmacro %}
