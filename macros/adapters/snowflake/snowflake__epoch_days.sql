{% macro snowflake__epoch_days(value, has_offset) %}
    {% set is_zoned = "typeof(to_variant(" ~ value ~ ")) in ('TIMESTAMP_LTZ', 'TIMESTAMP_TZ') or " ~ has_offset %}
    {{ return(
        "datediff(day, date '1970-01-01', case when " ~ is_zoned ~ " then cast(convert_timezone('UTC', cast("
        ~ value ~ " as timestamp_tz)) as date) else cast(" ~ value ~ " as date) end)"
    ) }}
{% endmacro %}
