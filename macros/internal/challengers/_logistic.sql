{# Most engines stop at an overflow or underflow. These limits leave room to square the result. #}
{% macro _logistic(log_odds) %}
    {% set is_safe = target.type in ("duckdb", "spark", "databricks", "sqlite") %}
    {% set exponent = "-" ~ log_odds if is_safe else "least(greatest(-" ~ log_odds ~ ", -300), 300)" %}
    {{ return("(1 / (1 + exp(" ~ exponent ~ ")))") }}
{% endmacro %}
