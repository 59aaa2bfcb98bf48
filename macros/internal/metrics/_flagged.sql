{# Predicted bad: a probability above the cutoff, or a score below it. #}
{% macro _flagged(cutoff, higher_is, risk="risk") %}
    {% if cutoff | float != cutoff | float %}
        {{ exceptions.raise_compiler_error("The cutoff must be a number, not NaN.") }}
    {% endif %}
    {{ return(risk ~ " > " ~ ("-" if higher_is == "good" else "") ~ oddsmith._number(cutoff)) }}
{% endmacro %}
