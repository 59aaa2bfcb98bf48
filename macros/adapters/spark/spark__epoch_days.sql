{# Spark's timestamp is a moment, which a plain cast would put on its day in the session's zone. #}
{% macro spark__epoch_days(value, has_offset) %}
    {{ return(
        "case when typeof(" ~ value ~ ") = 'timestamp' or typeof(" ~ value ~ ") = 'string' and " ~ has_offset
        ~ " then floor(unix_seconds(cast(" ~ value ~ " as timestamp)) / 86400D) else unix_date(cast(" ~ value ~ " as date)) end"
    ) }}
{% endmacro %}
