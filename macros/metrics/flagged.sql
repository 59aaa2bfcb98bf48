{# Predicted bad: a probability above the cutoff, or a score below it. #}
{% macro flagged(cutoff, higher_is) %}
    {{ return("risk > " ~ ("-" if higher_is == "good" else "") ~ oddsmith.number(cutoff)) }}
{% endmacro %}
