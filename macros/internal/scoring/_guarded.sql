{#
    Scoring SQL holds the card's numbers, so a dbt view would go on using them after a refit.
    In a view, the expression therefore fails once the card has changed. It also fails when it
    was compiled without a model. An approved card changes only with the SQL, so it needs no guard.
#}
{% macro _guarded(model, expression) %}
    {% if model is none %}
        {{ return(oddsmith._as_number(oddsmith._fail(oddsmith._text("This SQL was compiled before its model was fitted. Run dbt again.")))) }}
    {% endif %}
    {% if config.get("materialized") != "view" or "tables" in model %}
        {{ return(expression) }}
    {% endif %}
    {% set message = 'The model "' ~ model.relation.identifier ~ '" has changed since this view was built. '
        ~ "Rebuild the view: dbt run --select " ~ model.relation.identifier ~ "+" %}
    {{ return(
        "case when (select card_hash from " ~ oddsmith._table_name(model.relation, "fit") ~ ") = "
        ~ oddsmith._text(model.fit.card_hash) ~ " then " ~ expression
        ~ " else " ~ oddsmith._fail(oddsmith._text(message), "true" if expression == "true" else none) ~ " end"
    ) }}
{% endmacro %}
