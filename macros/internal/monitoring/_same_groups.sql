{# A join condition on the groups of `grouping`, under which NULL is a group like any other. #}
{% macro _same_groups(left, right, by) %}
    true
    {% for key in by.names %}
        and {{ oddsmith._same_value(left ~ "." ~ key, right ~ "." ~ key) }}
    {% endfor %}
{% endmacro %}
