{# The number, or NULL for NaN and infinities. Every supported engine sorts NaN above infinity. #}
{% macro finite(expression) %}
    {{ return("case when abs(" ~ expression ~ ") < " ~ oddsmith.number("inf") ~ " then " ~ expression ~ " end") }}
{% endmacro %}
