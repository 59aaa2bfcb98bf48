{# A cast takes no T between the day and the time. #}
{% macro trino__epoch_days(value, has_offset) %}
    {% set text = oddsmith.as_text(value) %}
    {% set day = "substr(" ~ text ~ ", 1, 10)" %}
    {% set moment = "cast(" ~ day ~ " || ' ' || substr(" ~ text ~ ", 12) as timestamp(12) with time zone)" %}
    {{ return(
        "date_diff('day', date '1970-01-01', case when " ~ oddsmith._has_type(value, ["zoned"]) ~ " or " ~ has_offset
        ~ " then cast(" ~ moment ~ " at time zone 'UTC' as date) else cast(" ~ day ~ " as date) end)"
    ) }}
{% endmacro %}
