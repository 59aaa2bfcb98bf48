{# A column of probabilities, which may be NULL only where the column `score` is. #}
{% macro checked_probability(probability, score) %}
    {% if probability is none %} {{ return(oddsmith.as_number("null")) }} {% endif %}
    case
        when {{ oddsmith.identifier(score) }} is not null
        then {{ oddsmith.bounded(probability, "probability", 1) }}
    end
{% endmacro %}
