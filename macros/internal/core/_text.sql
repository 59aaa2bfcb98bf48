{% macro _text(value) %}
    {{ return(adapter.dispatch("text", "oddsmith")(value | string)) }}
{% endmacro %}

{% macro default__text(value) %} {{ return("'" ~ value | replace("'", "''") ~ "'") }} {% endmacro %}
