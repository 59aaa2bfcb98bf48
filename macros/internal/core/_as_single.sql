{# A double rounded to single precision. Without that type, Veltkamp's split does the rounding. #}
{% macro _as_single(value) %}
    {% if oddsmith._type_name("float") != oddsmith._type_name("number") %}
        {{ return("cast(" ~ value ~ " as " ~ oddsmith._type_name("float") ~ ")") }}
    {% endif %}
    {% set spread = value ~ " * " ~ (2 ** 29 + 1) %}
    {{ return("case when abs(" ~ value ~ ") < 1e38 then " ~ spread ~ " - (" ~ spread ~ " - " ~ value ~ ") else " ~ value ~ " end") }}
{% endmacro %}
