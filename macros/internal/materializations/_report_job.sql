{# Logs the notes of the Python job that just ran, and raises its error. `fit` is a card's request. #}
{% macro _report_job(given=none, fit=none) %}
    {% set outcome = fromjson(given or oddsmith._fetch("select getvariable('oddsmith_outcome') as outcome")[0].outcome) %}
    {% for note in outcome.get("notes", []) %}
        {% set line = this.identifier ~ ": " ~ note %}
        {% do exceptions.warn(line) if note.startswith("Warning:") else log(line, info=true) %}
    {% endfor %}
    {% set error = outcome.get("error", "") %}
    {% if fit and error.startswith("The dbt package is oddsmith") and oddsmith._needs_no_fit(fit) %}
        {% do log(this.identifier ~ ": The card in use stands. " ~ error, info=true) %}
    {% elif error %} {{ exceptions.raise_compiler_error(error) }}
    {% endif %}
{% endmacro %}
