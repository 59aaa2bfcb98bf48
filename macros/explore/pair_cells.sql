{% macro pair_cells(relation, columns=none, target=none, weight=none, group_by=none, event=1, non_event=0, bins=20, tail=0, cells=none) %}
    {% set by = oddsmith._grouping(group_by) %}
    {% set explored = oddsmith._explored_columns(relation, columns, "numbers", target, weight, group_by, 20) %}
    {% set pairs = [] %}
    {% for x in explored %}
        {% for y in explored[loop.index :] %} {% do pairs.append((x, y)) %} {% endfor %}
    {% endfor %}
    with
        cells as (
            {{ oddsmith._cells_of(cells, relation, columns, target, weight, group_by, event, non_event, false) }}
        ),

        axes as ({{ oddsmith._histogram_axes(bins, tail) }}),

        grids as (
            select
                {% for column in explored %}
                    {% for name, value in {"scale": "power(10, axis_digits)", "width": "width", "first_bin": "first_bin", "last_bin": "last_bin"}.items() %}
                        max(
                            case
                                when axis_name = {{ oddsmith._text(column.name) }} then {{ value }}
                            end
                        ) as {{ name }}_{{ column.position }},
                    {% endfor %}
                {% endfor %}
                count(*) as axis_count
            from axes
        ),

        binned as (
            select
                {{ by.prefix }}
                {% for column in explored %}
                    {% set suffix = "_" ~ column.position %}
                    {% set slot = oddsmith._grid_slot("value" ~ suffix, "scale" ~ suffix, oddsmith._number(oddsmith._rounding_error(column.kind))) %}
                    cast({{ oddsmith._axis_bin(slot, suffix) }} as smallint) as bin{{ suffix }},
                {% endfor %}
                cast(null as smallint) as bin_0,
                outcome,
                weight
            from
                {{ oddsmith._explored_rows(relation, explored, target, weight, group_by, event, non_event) }}
                as explored
            cross join grids
        ),

        counted as (
            {% for x, y in pairs or [({"name": "", "position": 0}, {"name": "", "position": 0})] %}
                select
                    {{ by.prefix }} {{ loop.index }} as pair,
                    {{ oddsmith._text(x.name) }} as x_column,
                    {{ oddsmith._text(y.name) }} as y_column,
                    bin_{{ x.position }} as x_bin,
                    bin_{{ y.position }} as y_bin,
                    sum(weight) as members,
                    sum(weight * outcome) as bads,
                    sum(weight * (1 - outcome)) as goods
                from binned
                group by {{ by.prefix }} bin_{{ x.position }}, bin_{{ y.position }}
                {% if not loop.last %}
                    union all
                {% endif %}
            {% endfor %}
        )

    select
        {{ by.output }} x_column,
        y_column,
        {{ oddsmith._axis_edges("x_bin", "x", "x_") }},
        {{ oddsmith._axis_edges("y_bin", "y", "y_") }},
        {{ oddsmith._as_count("members", weight) }} as {{ oddsmith.identifier("rows") }}
        {% if target %}
            ,
            {{ oddsmith._as_count("bads", weight) }} as events,
            {{ oddsmith._ratio("bads", "bads + goods") }} as event_rate
        {% endif %}
    from counted
    inner join axes as x on x_column = x.axis_name
    inner join axes as y on y_column = y.axis_name
    where x_bin is not null and y_bin is not null
    order by {{ by.order_prefix }} counted.pair, x_bin, y_bin
{% endmacro %}
