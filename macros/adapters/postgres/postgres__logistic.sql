{# Overflow and underflow are errors here. These limits leave room to square the result. #}
{% macro postgres__logistic(log_odds) %}
    {{ return("(1 / (1 + exp(least(greatest(-" ~ log_odds ~ ", -300), 300))))") }}
{% endmacro %}
