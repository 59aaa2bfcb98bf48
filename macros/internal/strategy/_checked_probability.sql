{# A column of probabilities, which may be NULL only where the column `score` is. #}
{% macro _checked_probability(probability, score) %}
    {% if probability is none %} {{ return(oddsmith._as_number("null")) }} {% endif %}
    case
        when {{ oddsmith.identifier(score) }} is not null
        then {{ oddsmith._bounded(probability, "probability", 1) }}
    end
{% endmacro %}
