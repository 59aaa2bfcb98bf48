{% macro compare_versions(card, before, after) %}
    {% set columns = {"feature": "text", "bin": "text", "points": "bigint", "points_per_unit": "number", "position": "integer"} %}
    {% set tables = [] %}
    {% for version in (before, after) %}
        {% set model = oddsmith._read_card(version if version is mapping else oddsmith.read_model(card, version), "a comparison of bins") %}
        {% do tables.append(oddsmith._side_table(model, "", columns) if model else oddsmith._select_rows(columns, [])) %}
    {% endfor %}
    select
        coalesce(later.feature, earlier.feature) as feature,
        coalesce(later.bin, earlier.bin) as bin,
        case
            when earlier.feature is null
            then 'added'
            when later.feature is null
            then 'removed'
            when
                later.points = earlier.points
                and later.points_per_unit is not distinct from earlier.points_per_unit
            then 'same'
            else 'changed'
        end as change,
        earlier.points as points_before,
        later.points as points_after,
        earlier.points_per_unit as points_per_unit_before,
        later.points_per_unit as points_per_unit_after
    from {{ tables[0] }} as earlier
    full join
        {{ tables[1] }} as later on earlier.feature = later.feature and earlier.bin = later.bin
    order by
        coalesce(later.position, earlier.position) > 0,
        1,
        later.position nulls first,
        earlier.position
{% endmacro %}
