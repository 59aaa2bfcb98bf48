{# A repeatable number in (0, 1) for each application and `purpose`. #}
{% macro synthetic_uniform(purpose) %}
    (({{ oddsmith.draw(oddsmith.as_text("n"), purpose) }} + 0.5e0) / pow(2, 52))
{% endmacro %}
