{% macro _logistic(log_odds) %}
    {{ return(adapter.dispatch("logistic", "oddsmith")(log_odds)) }}
{% endmacro %}

{% macro default__logistic(log_odds) %}
    {{ return("(1 / (1 + exp(-" ~ log_odds ~ ")))") }}
{% endmacro %}
