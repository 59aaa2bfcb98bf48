{# Refuses the model `name` on an adapter that cannot run the fit. #}
{% macro _check_scorecard_engine(name) %}
    {% do oddsmith._only_on(
        ["duckdb", "spark"],
        name ~ ": materialized='scorecard'",
        "Make this model a table, fit it with `oddsmith fit SCHEMA.TABLE --spec FILE --name SCHEMA.CARD "
        ~ "--db postgresql://...`, declare the card as a source, and pass source(...) to the macros.",
    ) %}
{% endmacro %}
