{#
    The relations in `parts` as one, with the same `columns` (name: SQL) and each one's key in
    `oddsmith_part`. Unlike `labelled_parts`, the relations need not have the same columns.
#}
{% macro report_rows(parts, columns) %}
    {% set aligned = {} %}
    {% for part, relation in parts.items() %}
        {% do aligned.update({part: oddsmith._select_terms(relation, columns)}) %}
    {% endfor %}
    {{ return(oddsmith.labelled_parts(aligned, "oddsmith_part")) }}
{% endmacro %}
