{# A monitoring query, grouped by `period_columns`, as a BI view: `counts` are made doubles. #}
{% macro _by_period(card, query, columns, counts) %}
    select
        {{ oddsmith._model_keys(card, oddsmith.model_version(card)) }},
        oddsmith_period as period,
        oddsmith_period_start as period_start
        {% for name in columns %}
            {% set column = oddsmith.identifier(name) %},
            {{ oddsmith._as_number(column) if name in counts else column }} as {{ column }}
        {% endfor %}
    from ({{ query }}) as monitored
{% endmacro %}
