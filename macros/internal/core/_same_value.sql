{# A join condition under which NULL equals NULL. #}
{% macro _same_value(left, right) %}
    {{ return(adapter.dispatch("same_value", "oddsmith")(left, right)) }}
{% endmacro %}

{% macro default__same_value(left, right) %}
    {{ return(left ~ " is not distinct from " ~ right) }}
{% endmacro %}
