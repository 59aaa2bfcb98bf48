{#
    `grouping` for the tables that have a row, or several, for each column and class. The keys are
    numbers, which are grouped and joined far faster than names: `with_column_names` adds those.
#}
{% macro _class_grouping(group_by) %}
    {{ return(oddsmith._grouping(group_by, ["column_position", "class_number"])) }}
{% endmacro %}
