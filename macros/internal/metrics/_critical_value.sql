{#
    The z for which a standard normal lies within -z to z with probability `confidence`. Jinja has
    no statistics, so this is Newton's method on the series for that probability.
#}
{% macro _critical_value(confidence) %}
    {% if not 0 < confidence | float(0) <= 0.999999 %}
        {{ exceptions.raise_compiler_error("confidence must be above 0 and at most 0.999999, such as 0.95, not " ~ confidence ~ ".") }}
    {% endif %}
    {% set guesses = [0.0] %}
    {% for _ in range(25) %}
        {% set z = guesses[-1] %}
        {% set terms = [z] %}
        {% for k in range(1, 80) %}
            {% do terms.append(terms[-1] * z * z / (2 * k + 1)) %}
        {% endfor %}
        {% set slope = 0.7978845608028654 * 2.718281828459045 ** (0 - z * z / 2) %}
        {% do guesses.append(z + confidence | float / slope - terms | sum) %}
    {% endfor %}
    {{ return(guesses[-1]) }}
{% endmacro %}
