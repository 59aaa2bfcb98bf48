{#
    False for NaN and NULL for NULL. Trino and BigQuery let NaN equal nothing, not even itself, and
    the others sort it above infinity, so this one test suits both.
#}
{% macro _is_value(number) %}
    {{ return("(" ~ number ~ " <= " ~ oddsmith._number("inf") ~ ")") }}
{% endmacro %}
