{# A boolean, or a column of 0 and 1, as a boolean. #}
{% macro _as_boolean(value) %}
    {{ return(adapter.dispatch("as_boolean", "oddsmith")(value)) }}
{% endmacro %}

{% macro default__as_boolean(value) %} {{ return("cast(" ~ value ~ " as boolean)") }} {% endmacro %}
