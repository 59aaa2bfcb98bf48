{#
    For exported SQL. Standard SQL cannot raise, but a failed cast quotes its text. SQLite casts the
    text to 0 instead, and then fails at the integer that has no absolute value.
#}
{% macro standard__fail(message) %}
    {{ return("abs(cast(" ~ message ~ " as bigint) - 9223372036854775807 - 1)") }}
{% endmacro %}
