{# `floor` of a double that may be huge or infinite. #}
{% macro _round_down(value) %}
    {{ return(adapter.dispatch("round_down", "oddsmith")("(" ~ value ~ ")")) }}
{% endmacro %}

{% macro default__round_down(value) %} {{ return("floor" ~ value) }} {% endmacro %}
