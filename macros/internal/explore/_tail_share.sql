{# The argument `tail` as SQL, once it is known to be in range. #}
{% macro _tail_share(tail) %}
    {% if not 0 <= tail | float(-1) <= 0.25 %}
        {{ exceptions.raise_compiler_error("tail must be from 0 to 0.25, such as 0.01, not " ~ tail ~ ".") }}
    {% endif %}
    {{ return(oddsmith._number(tail)) }}
{% endmacro %}
