{#
    Each pair is measured over the rows where both values are finite. Without weights that is the
    engine's own corr; with them, sums of the values less their means, which keeps the digits.
#}
{% macro correlations(relation, columns=none, weight=none, group_by=none) %}
    {% set by = oddsmith._grouping(group_by) %}
    {# Each pair is a column, and PostgreSQL selects at most 1,664. #}
    {% set most = 56 if target.type == "postgres" else 100 %}
    {% set explored = oddsmith._explored_columns(relation, columns, "numbers", none, weight, group_by, most) %}
    {% set rows = oddsmith._explored_rows(relation, explored, none, weight, group_by, 1, 0) %}
    {% set count = explored | length %}
    {% set means = {"row_count": "count(*)"} %}
    {% for i in range(1, count + 1) %}
        {% do means.update({"mean_" ~ i: "avg(" ~ oddsmith._finite("value_" ~ i) ~ ")"}) %}
    {% endfor %}
    with
        centred as (
            select
                {{ by.prefix }}
                {% for i in range(1, count + 1) %}
                    {{ oddsmith._finite("value_" ~ i) }} {{ "- mean_" ~ i if weight }} as x{{ i }},
                {% endfor %}
                weight
            from {{ rows }} as explored {{ oddsmith._join_groups(rows, by, means) if weight }}
        ),

        wide as (
            select
                {{ by.prefix }}
                {% for i in range(1, count + 1) %}
                    {% for j in range(i, count + 1) %}
                        {% if weight %} {{ oddsmith._weighted_correlation("x" ~ i, "x" ~ j) }}
                        {% else %} corr(x{{ i }}, x{{ j }})
                        {% endif %} as r_{{ i }}_{{ j }},
                    {% endfor %}
                {% endfor %}
                count(*) as row_count
            from centred {{ by.group }}
        ),

        names as (select * from {{ oddsmith._described_columns(explored) }} as described),

        pairs as (
            select
                {{ by.prefix }} x.described_position as x_place,
                y.described_position as y_place,
                x.described_name as x_column,
                y.described_name as y_column,
                case
                    least(x.described_position, y.described_position)
                    when 0
                    then {{ oddsmith._as_number("null") }}
                    {% for i in range(1, count + 1) %}
                        when {{ i }}
                        then
                            case
                                greatest(x.described_position, y.described_position)
                                {% for j in range(i, count + 1) %}
                                    when {{ j }} then r_{{ i }}_{{ j }}
                                {% endfor %}
                            end
                    {% endfor %}
                end as r
            from wide
            cross join names as x
            cross join names as y
        )

    select
        {{ by.output }} x_column,
        y_column,
        case
            when {{ oddsmith._finite("r") }} is null
            then null
            when x_place = y_place
            then 1
            else greatest(-1, least(1, r))
        end as correlation
    from pairs
    order by {{ by.order_prefix }} x_place, y_place
{% endmacro %}
