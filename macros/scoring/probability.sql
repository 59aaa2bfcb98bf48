{% macro probability(card) %}
    {{ return("(1 / (1 + exp(-" ~ oddsmith.log_odds(card) ~ ")))") }}
{% endmacro %}
