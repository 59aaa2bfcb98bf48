{% macro period_start(column, every="month") %}
    {% if every not in ("day", "week", "month", "quarter", "year") %}
        {{ exceptions.raise_compiler_error("A period is a day, week, month, quarter or year, not " ~ every ~ ".") }}
    {% endif %}
    {{ return(adapter.dispatch("period_start", "oddsmith")("cast(" ~ oddsmith.identifier(column) ~ " as date)", every)) }}
{% endmacro %}

{% macro default__period_start(day, every) %}
    {{ return("cast(date_trunc('" ~ every ~ "', " ~ day ~ ") as date)") }}
{% endmacro %}

{% macro bigquery__period_start(day, every) %}
    {{ return("date_trunc(" ~ day ~ ", " ~ every | replace("week", "isoweek") ~ ")") }}
{% endmacro %}
