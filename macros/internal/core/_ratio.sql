{# NULL where the denominator is zero; DuckDB would give an infinity. #}
{% macro _ratio(numerator, denominator) %}
    {{ return("(" ~ oddsmith._as_number(numerator) ~ " / nullif(" ~ denominator ~ ", 0))") }}
{% endmacro %}
