{# A limit or level from a spec or bins table, as the feature's type. `place` starts an error. #}
{% macro _typed_value(value, kind, place) %}
    {% if kind == "boolean" %}
        {{ return({"1": "true", "0": "false"}.get(value | string, value | string | lower)) }}
    {% elif kind == "text" %}
        {% if value is not string %}
            {{ exceptions.raise_compiler_error(
                place ~ ": the column holds text, but the level " ~ value ~ " was not read as text, "
                ~ "which may have changed it (007 to 7, yes to true). Put it in quotes or, "
                ~ "for a seed, set column_types: {level: varchar}."
            ) }}
        {% endif %}
        {{ return(value) }}
    {% endif %}
    {% set day = kind == "date" and modules.re.match("([0-9]{4})-([0-9]{2})-([0-9]{2})", value | string | trim) %}
    {% set year, month, number = day.groups() | map("int", base=10) | list if day else [0, 0, 0] %}
    {% if year > 0 and 1 <= month <= 12 and 1 <= number <= 31 %}
        {% set date = modules.datetime.date(year, month, 1) + modules.datetime.timedelta(days=number - 1) %}
        {% if date.month == month %}
            {{ return((date - modules.datetime.date(1970, 1, 1)).days | float) }}
        {% endif %}
    {% endif %}
    {% set number = value | float(none) %}
    {% if number is none or number != number %}
        {{ exceptions.raise_compiler_error(place ~ ': "' ~ value ~ '" is not a ' ~ ("date" if kind == "date" else "number") ~ ". Correct it.") }}
    {% endif %}
    {{ return(number) }}
{% endmacro %}
