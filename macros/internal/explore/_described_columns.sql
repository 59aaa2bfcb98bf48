{# `explored_columns` as a relation of described_position, described_name, kind and rounding_error. #}
{% macro _described_columns(columns) %}
    {% set rows = [] %}
    {% for column in columns %}
        {% do rows.append([loop.index, column.name, column.kind, oddsmith._rounding_error(column.kind)]) %}
    {% endfor %}
    {{ oddsmith._select_rows({"described_position": "integer", "described_name": "text", "kind": "text", "rounding_error": "number"}, rows) }}
{% endmacro %}
