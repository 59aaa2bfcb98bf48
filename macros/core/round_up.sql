{# `ceil` of a double that may be huge or infinite. #}
{% macro round_up(value) %}
    {{ return("(-" ~ oddsmith.round_down("-(" ~ value ~ ")") ~ ")") }}
{% endmacro %}
