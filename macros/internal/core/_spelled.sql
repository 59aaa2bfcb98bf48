{# A column of any type as text, with a whole double spelled 1.0. #}
{% macro _spelled(value) %}
    {{ return(adapter.dispatch("spelled", "oddsmith")(value)) }}
{% endmacro %}

{% macro default__spelled(value) %} {{ return(oddsmith.as_text(value)) }} {% endmacro %}
