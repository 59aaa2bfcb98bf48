{# `sql`, given the one-row table oddsmith_applicant. `values` maps its columns to SQL. #}
{% macro with_applicant(sql, values) %}
    with
        oddsmith_applicant as (
            select
                {% for name, value in values.items() %}
                    {{ value }} as {{ oddsmith.identifier(name) }},
                {% endfor %}
                1 as oddsmith_row
        )
        {{ sql }}
{% endmacro %}
