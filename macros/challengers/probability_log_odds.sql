{# Finite log-odds. The probability may be megabytes of SQL, so it appears only once. #}
{% macro probability_log_odds(probability) %}
    {% set least = oddsmith.least_probability() %}
    {% set held = "least(greatest(" ~ probability ~ ", " ~ oddsmith.number(least) ~ "), " ~ oddsmith.number(1 - least) ~ ")" %}
    {{ return("(-ln(1 / " ~ held ~ " - 1))") }}
{% endmacro %}
