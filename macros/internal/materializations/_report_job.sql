{# Raises the error of the Python job that just ran, or logs the notes that it returned. #}
{% macro _report_job(given=none) %}
    {% set outcome = fromjson(given or oddsmith._fetch("select getvariable('oddsmith_outcome') as outcome")[0].outcome) %}
    {% if outcome.error %} {{ exceptions.raise_compiler_error(outcome.error) }} {% endif %}
    {% for note in outcome.notes %}
        {% do log(this.identifier ~ ": " ~ note, info=true) %}
    {% endfor %}
{% endmacro %}
