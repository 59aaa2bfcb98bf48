{# The relation with the column `name`: 'test' from `start` on, and 'train' before. #}
{% macro split_at(relation, time, start, name) %}
    {{ oddsmith._with_columns(relation, {name: "case when " ~ time ~ " >= " ~ start ~ " then 'test' else 'train' end"}) }}
{% endmacro %}
