{# A number or a boolean, whichever the column holds, as a number. #}
{% macro _label_number(value) %}
    {{ return(adapter.dispatch("label_number", "oddsmith")(value)) }}
{% endmacro %}

{% macro default__label_number(value) %} {{ return(oddsmith._as_number(value)) }} {% endmacro %}
