{% macro _epoch_days(expression) %}
    {{ return(adapter.dispatch("epoch_days", "oddsmith")("cast(" ~ expression ~ " as date)")) }}
{% endmacro %}

{% macro default__epoch_days(day) %} {{ return(day ~ " - date '1970-01-01'") }} {% endmacro %}
