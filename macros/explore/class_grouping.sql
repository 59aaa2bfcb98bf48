{# `grouping` for the tables that have a row, or several, for each column and class. #}
{% macro class_grouping(group_by) %}
    {{ return(oddsmith.grouping(group_by, ["column_position", "column_name", "class"])) }}
{% endmacro %}
