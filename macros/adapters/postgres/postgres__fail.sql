{#
    Plain SQL cannot raise, but a failed cast quotes its text. The subquery keeps the planner from
    working the cast out beforehand, which it would do even in a branch that no row takes.
#}
{% macro postgres__fail(message) %}
    {{ return("cast('oddsmith: ' || " ~ message ~ " || (select ' :oddsmith') as integer)") }}
{% endmacro %}
