{% macro redshift__epoch_days(value, has_offset) %}
    {{ return(
        "(case when " ~ has_offset ~ " then cast(timezone('UTC', cast(" ~ value ~ " as timestamptz)) as date) else cast("
        ~ value ~ " as date) end - date '1970-01-01')"
    ) }}
{% endmacro %}
