{# The opposite of `flagged`, and like it NULL for a row with no score. #}
{% macro _approved(cutoff, higher_is) %}
    {% if not cutoff | float(none) is number or not cutoff | float | abs < oddsmith._infinity() %}
        {{ exceptions.raise_compiler_error("The cutoff must be a finite number, not " ~ cutoff ~ ".") }}
    {% endif %}
    {{ return("not " ~ oddsmith._flagged(cutoff, higher_is)) }}
{% endmacro %}
