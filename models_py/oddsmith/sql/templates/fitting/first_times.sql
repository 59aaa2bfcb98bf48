{# The relation with the column `name`: the earliest `time` among the rows of the same `key`. #}
{% macro first_times(relation, time, key, name) %}
    {{ oddsmith._with_columns(relation, {name: "min(" ~ time ~ ") over (partition by " ~ key ~ ")"}) }}
{% endmacro %}
