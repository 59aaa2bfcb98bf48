{#
    The `failing_rows` of `query` whose `p_value` is under `level`, shared among all of its tests
    (Bonferroni), so that a sound model fails that rarely.
#}
{% macro _rejections(query, keys, level) %}
    {% set bound = oddsmith._bounded(level | float(-1), "level", 1) %}
    {{ oddsmith._failing_rows(query, keys, "p_value", "p_value * (select count(p_value) from measured) < " ~ bound) }}
{% endmacro %}
