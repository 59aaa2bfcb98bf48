{# A cell that is known to spell true or false, as 1, yes and Y do. #}
{% macro cell_boolean(cell) %}
    {{ return("(lower(left(" ~ cell ~ ", 1)) in ('1', 't', 'y'))") }}
{% endmacro %}
