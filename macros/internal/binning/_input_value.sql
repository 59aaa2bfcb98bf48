{#
    What a feature reads from a row, as its stored type. An input is {column or sql, type};
    dates are days since 1970, and `finite` turns NaN and infinities into NULL.
#}
{% macro _input_value(input, levels=[]) %}
    {% set raw = "(" ~ oddsmith._term_sql(input.sql) ~ "\n)" if input.get("sql") else oddsmith._checked_input(input, levels) %}
    {% if input.type == "text" %} {{ return(oddsmith.as_text(raw)) }}
    {% elif input.type == "boolean" %}
        {{ return(oddsmith.as_text("cast(" ~ raw ~ " as boolean)")) }}
    {% elif input.type == "date" %} {{ return(oddsmith._as_number(oddsmith._epoch_days(raw))) }}
    {% endif %}
    {% set value = "cast(" ~ raw ~ " as " ~ oddsmith._type_name(input.type) ~ ")" %}
    {{ return(oddsmith._finite(value) if input.get("finite") else value) }}
{% endmacro %}
