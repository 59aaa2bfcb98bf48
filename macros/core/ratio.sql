{# NULL where the denominator is zero; DuckDB would give an infinity. #}
{% macro ratio(numerator, denominator) %}
    {{ return("(" ~ oddsmith.as_number(numerator) ~ " / nullif(" ~ denominator ~ ", 0))") }}
{% endmacro %}
