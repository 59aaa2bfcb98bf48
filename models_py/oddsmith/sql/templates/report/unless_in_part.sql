{# A column of `report_rows`, with NULL for the rows of one part. #}
{% macro unless_in_part(column, part) %}
    case when oddsmith_part <> {{ oddsmith._text(part) }} then {{ oddsmith.identifier(column) }} end
{% endmacro %}
