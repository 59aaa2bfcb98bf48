{% macro tsql__epoch_days(value, has_offset) %}
    {{ return("datediff(day, '19700101', cast(switchoffset(cast(" ~ value ~ " as datetimeoffset), 0) as date))") }}
{% endmacro %}
