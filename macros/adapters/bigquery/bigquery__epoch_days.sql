{# The text of a TIMESTAMP always has an offset. #}
{% macro bigquery__epoch_days(value, has_offset) %}
    {{ return(
        "case when " ~ has_offset ~ " then unix_date(date(cast(" ~ value ~ " as timestamp), 'UTC'))"
        ~ " else unix_date(cast(substr(" ~ oddsmith.as_text(value) ~ ", 1, 10) as date)) end"
    ) }}
{% endmacro %}
