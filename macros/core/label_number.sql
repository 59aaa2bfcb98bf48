{# A number or a boolean, whichever the column holds, as a number. #}
{% macro label_number(value) %}
    {{ return(adapter.dispatch("label_number", "oddsmith")(value)) }}
{% endmacro %}

{% macro default__label_number(value) %} {{ return(oddsmith.as_number(value)) }} {% endmacro %}
