{% macro period_start(column, every="month") %}
    {% if every not in ("day", "week", "month", "quarter", "year") %}
        {{ exceptions.raise_compiler_error("A period is a day, week, month, quarter or year, not " ~ every ~ ".") }}
    {% endif %}
    {{ return("cast(date_trunc('" ~ every ~ "', cast(" ~ oddsmith.identifier(column) ~ " as date)) as date)") }}
{% endmacro %}
