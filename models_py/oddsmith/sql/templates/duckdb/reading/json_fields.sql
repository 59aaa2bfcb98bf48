{# Every key of every record, in the order first met. A record that is no object gives NULL. #}
{% macro json_fields(records) %}
    with
        listed as (
            select
                row_number() over () as record,
                case when json_type(json) = 'OBJECT' then json_keys(json) else [null] end as keys
            from {{ records }}
        ),

        layouts as (select keys, min(record) as record from listed group by keys),

        fields as (
            select
                record,
                unnest(keys) as name,
                generate_subscripts(keys, 1) as position,
                list_unique(keys) < list_count(keys) as repeats
            from layouts
        )

    select name, min(record) as record, min(record) filter (where repeats) as repeats
    from fields
    group by name
    order by min((record, position))
{% endmacro %}
