{# On an adapter that cannot run the fit, dbt finds this one. #}
{% materialization scorecard, default %}
    {% do oddsmith.only_on(
        ["duckdb", "spark"],
        "materialized='scorecard'",
        "Make this model a table, fit it with `oddsmith fit SCHEMA.TABLE --spec FILE --name SCHEMA.CARD "
        ~ "--db postgresql://...`, declare the card as a source, and pass source(...) to the macros.",
    ) %}
{% endmaterialization %}
