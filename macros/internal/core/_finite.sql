{# The number, or NULL for NaN and infinities. On no engine is NaN below infinity. #}
{% macro _finite(expression) %}
    {{ return("case when abs(" ~ expression ~ ") < " ~ oddsmith._number("inf") ~ " then " ~ expression ~ " end") }}
{% endmacro %}
