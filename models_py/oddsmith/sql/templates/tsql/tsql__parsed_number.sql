{# A real's own text has only six digits, so this looks for the fewest that give it back. #}
{% macro tsql__parsed_number(value) %}
    {% set branches = ["when not " ~ oddsmith._has_type(value, ["float"]) ~ " then try_cast(" ~ oddsmith.as_text(value) ~ " as float)"] %}
    {% for digits in (6, 7, 8, 9) %}
        {% set shown = "cast(format(cast(" ~ value ~ " as float), 'G" ~ digits ~ "', 'en-US') as float)" %}
        {% do branches.append("when cast(" ~ shown ~ " as real) = cast(" ~ value ~ " as real) then " ~ shown) %}
    {% endfor %}
    {{ return("case " ~ branches | join(" ") ~ " end") }}
{% endmacro %}
