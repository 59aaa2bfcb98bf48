{# Finite log-odds. The probability may be megabytes of SQL, so it appears only once. #}
{% macro _probability_log_odds(probability) %}
    {% set least = oddsmith._least_probability() %}
    {% set held = oddsmith._call("least", [oddsmith._call("greatest", [probability, oddsmith._number(least)]), oddsmith._number(1 - least)]) %}
    {{ return("(-" ~ oddsmith._call("ln", ["1 / " ~ held ~ " - 1"]) ~ ")") }}
{% endmacro %}
