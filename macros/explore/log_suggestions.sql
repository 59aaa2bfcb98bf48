{# The two scales are summarised side by side, as if each were a group. #}
{% macro log_suggestions(relation, columns=none, target=none, weight=none, group_by=none, event=1, non_event=0, exact=none, cells=none) %}
    {% set by = oddsmith._grouping(group_by, ["column_position"]) %}
    {% set by_scale = oddsmith._grouping(group_by, ["column_position", "is_logged"]) %}
    {% set value = "case when is_logged then " ~ oddsmith.signed_log("mean_value") ~ " else mean_value end" %}
    with
        cells as (
            select counted.*, is_logged
            from
                (
                    {{ oddsmith._cells_of(cells, relation, columns, target, weight, group_by, event, non_event, exact) }}
                ) as counted
            cross join (values (false), (true)) as scales(is_logged)
        ),

        {{ oddsmith._cell_statistics(by_scale, none, {}, value) }},

        compared as (
            select
                {{ by.prefix }} max(case when not is_logged then skew end) as skew,
                max(case when is_logged then skew end) as log_skew
            from statistics {{ by.group }}
        )

    select
        {{ oddsmith._grouping(group_by).output }} column_name,
        skew,
        log_skew,
        coalesce(abs(skew) > 1 and abs(log_skew) < abs(skew) / 2, false) as suggested,
        case
            {% for column in oddsmith._explored_columns(relation, columns, "numbers", target, weight, group_by) or [{"name": ""}] %}
                when column_name = {{ oddsmith._text(column.name) }}
                then {{ oddsmith._text(oddsmith.signed_log(column.name)) }}
            {% endfor %}
        end as expression
    from compared {{ oddsmith._with_column_names() }} {{ by.order }}
{% endmacro %}
