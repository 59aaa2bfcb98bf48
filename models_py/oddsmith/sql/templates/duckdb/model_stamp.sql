{# DuckDB only. Numbers that change with anything that scoring reads from a scorecard's tables. #}
{% macro model_stamp(card) %}
    select hash(feature, rule, position, rows, points, points_per_unit, effect, effect_per_unit)
    from {{ oddsmith._table_name(card) }}
    union all
    select hash(version, format_version, card_checksum, method, id, scale_factor, inputs, spec)
    from {{ oddsmith._table_name(card, "fit") }}
{% endmacro %}
