{#
    The weight in every cell of `monitored_features`, by group: group_1, ..., cell and members.
    With the SQL `outcome`, there are `bads` too, and the number of `records`.
    One scan serves 40 features, since engines limit the columns of grouping sets.
#}
{% macro _cell_counts(relation, features, weight, group_by, outcome=none) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% for batch in (features | batch(40) | list or [[]]) %}
        {% set terms = dict(by.terms, members=oddsmith._row_weight(weight)) %}
        {% do terms.update(outcome=outcome) if outcome %} {% set columns = [] %}
        {% for feature in batch %}
            {% set numbers = [] %}
            {% for _ in feature.cells %}
                {% do numbers.append((feature.first_cell + loop.index0) | string) %}
            {% endfor %}
            {% do columns.append("cell_" ~ loop.index) %}
            {% do terms.update({columns[-1]: oddsmith._in_own_segment(feature, oddsmith._feature_case(feature.cells, numbers))}) %}
        {% else %} {% do columns.append("cell_0") %} {% do terms.update({"cell_0": "-1"}) %}
        {% endfor %}
        select
            {{ by.prefix }} coalesce({{ columns | join(", ") }}, null) as cell,
            {{ oddsmith._as_number("count(*)" if weight is none else "sum(members)") }} as members
            {% if outcome %}
                , {{ oddsmith._as_number("sum(members * outcome)") }} as bads, count(*) as records
            {% endif %}
        from {{ oddsmith._select_terms(relation, terms) }} as coded
        group by
            grouping sets (
                {% for column in columns %}
                    ({{ by.prefix }} {{ column }}) {{ "," if not loop.last }}
                {% endfor %}
            )
            {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}
