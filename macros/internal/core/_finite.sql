{# The number, or NULL for NaN and infinities. Every supported engine sorts NaN above infinity. #}
{% macro _finite(expression) %}
    {{ return("case when abs(" ~ expression ~ ") < " ~ oddsmith._number("inf") ~ " then " ~ expression ~ " end") }}
{% endmacro %}
