{#
    A column as SQL, made safe against a change of type since the fit. Python checks types when it
    opens the data; under dbt the SQL itself must. Spark does not raise the error about codes from
    this position, so there only numbers are checked.
#}
{% macro _checked_input(input, levels=[]) %}
    {% set column = oddsmith.identifier(input.column) %}
    {% if types_are_checked is defined or target.type not in ("duckdb", "postgres", "spark") %}
        {{ return(column) }}
    {% endif %}
    {% set text = oddsmith.as_text(column) %}
    {% if input.type == "number" %}
        {# Widened directly, a single-precision 0.6 would land above the cut 0.6. #}
        {{ return(
            "case when " ~ oddsmith._has_type(column, ["float"]) ~ " then " ~ oddsmith._as_number(text)
            ~ " else " ~ oddsmith._as_number(column) ~ " end"
        ) }}
    {% elif input.type != "text" or not levels or target.type == "spark" %} {{ return(column) }}
    {% endif %}
    {% set refused = ["float", "number"] %}
    {% for level in levels if modules.re.fullmatch("[-+]?[0-9.,]+", level) and not modules.re.fullmatch("0|-?[1-9][0-9]*", level) %}
        {% do refused.append("integer") %} {% break %}
    {% endfor %}
    {% set message = 'The column "' ~ input.column ~ '" holds numbers, but the model reads it as text. '
        ~ "Load it as text from the start: a code such as 007 does not survive as a number." %}
    {{ return(
        "case when " ~ oddsmith._has_type(column, refused) ~ " and " ~ column ~ " is not null then "
        ~ oddsmith._fail(oddsmith._text(message), text) ~ " else " ~ text ~ " end"
    ) }}
{% endmacro %}
