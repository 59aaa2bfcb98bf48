{# A join condition on the groups of `grouping`, under which NULL is a group like any other. #}
{% macro same_groups(left, right, by) %}
    true
    {% for key in by.names %}
        and {{ oddsmith.same_value(left ~ "." ~ key, right ~ "." ~ key) }}
    {% endfor %}
{% endmacro %}
