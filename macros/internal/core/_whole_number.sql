{# A macro's argument as an integer, or an error that states its range. #}
{% macro _whole_number(name, value, least, most) %}
    {% if value is boolean or not least <= value | float(least - 1) <= most or value | float != value | int %}
        {{ exceptions.raise_compiler_error(name ~ " must be a whole number from " ~ least ~ " to " ~ most ~ ", not " ~ value ~ ".") }}
    {% endif %}
    {{ return(value | int) }}
{% endmacro %}
