{# The least of -ln(u) / weight are a weighted draw without replacement (Efraimidis and Spirakis). #}
{% macro pair_sample(relation, columns=none, target=none, weight=none, group_by=none, event=1, non_event=0, size=1000, id=none, seed=0) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set size = oddsmith._whole_number("size", size, 1, 1000000) %}
    {% set explored = [] %}
    {% for column in oddsmith._explored_columns(relation, columns, "numbers", target, weight, group_by) if columns or column.name | lower != (id or "") | lower %}
        {% do explored.append(column) %}
    {% endfor %}
    {% set inputs = [] %}
    {% for column in oddsmith._explored_columns(relation, none, "all", none, none, none, 100000) if not id and column.kind != "other" %}
        {% do inputs.append({"column": column.name, "type": "number" if column.is_number else column.kind}) %}
    {% endfor %}
    {% set key = oddsmith._id_key(id) if id else oddsmith._content_key(inputs) %}
    {% set lot = "-ln((" ~ oddsmith.draw("row_key", seed) ~ " + 1) / " ~ oddsmith._number(2 ** 52 + 1) ~ ") / weight" %}
    with
        drawn as (
            select explored.*, {{ lot }} as lot
            from
                {{ oddsmith._explored_rows(relation, explored, target, weight, group_by, event, non_event, extra={"row_key": key}) }}
                as explored
        ),

        chosen as (
            {% if group_by %}
                select *
                from
                    (
                        select drawn.*, row_number() over ({{ by.partition }} order by lot) as place
                        from drawn
                    ) as placed
                where place <= {{ size }}
            {% else %}select * from drawn order by lot limit {{ size }}
            {% endif %}
        )

    select
        {{ by.output }}
        {% for column in explored %}
            {{ oddsmith._finite("value_" ~ column.position) }}
            as {{ oddsmith.identifier(column.name) }},
        {% endfor %}
        case
            outcome when 1 then 'bad' when 0 then 'good' else '{{ "unknown" if target else "all" }}'
        end as class
    from chosen
    order by {{ by.order_prefix }} chosen.lot
{% endmacro %}
