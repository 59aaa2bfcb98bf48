{#
    Follows a subquery's alias. Spark would otherwise copy the subquery's expressions into every
    place that uses them; a lateral view of one row stands between the two.
#}
{% macro _not_merged() %}
    {{ return(" lateral view explode(array(0)) as oddsmith_once" if target.type in ("spark", "databricks") else "") }}
{% endmacro %}
