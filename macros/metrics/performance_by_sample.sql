{% macro performance_by_sample(card, relation=none, target=none, prediction=none, weight=none, higher_is="bad", event=1, non_event=0, label="evaluated") %}
    {% set model = oddsmith.read_model(card) %}
    {% set figures = [] %}
    {% for name in oddsmith._identifiers(["rows", "events", "auc", "gini", "ks"]) %}
        {% do figures.append((name if model else "null") ~ " as " ~ name) %}
    {% endfor %}
    select sample, {{ oddsmith.identifier("rows") }}, events, auc, gini, ks
    from
        (
            {% if model %}
                select
                    case split when 'train' then 1 else 2 end as place,
                    sample,
                    {{ figures | join(", ") }}
                from {{ oddsmith._table_name(model.relation, "metrics") }} as stored
            {% else %}select 1 as place, '' as sample, {{ figures | join(", ") }} where false
            {% endif %}
            {% if relation is not none %}
                union all
                select
                    3,
                    {{ oddsmith._text(label) }},
                    {{ oddsmith.identifier("rows") }},
                    events,
                    auc,
                    gini,
                    ks
                from
                    (
                        {{ oddsmith.performance(relation, target, prediction, none, weight, none, higher_is, event, non_event) }}
                    ) as fresh
            {% endif %}
        ) as samples
    order by place
{% endmacro %}
