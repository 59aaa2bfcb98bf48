{# `ceil` of a double that may be huge or infinite. #}
{% macro _round_up(value) %}
    {{ return("(-" ~ oddsmith._round_down("-(" ~ value ~ ")") ~ ")") }}
{% endmacro %}
