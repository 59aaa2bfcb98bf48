{#
    A stored model, or an approved card, as {relation, fit, features, linear_points}: `fit` is the row of `<name>_fit`,
    `features` maps each name, "(Intercept)" first, to its rows of the card, and the last is what
    reasons need to know of linear terms. Gives none while dbt is parsing, or when it may compile
    without the model having been built.
#}
{% macro read_model(card, version=none) %}
    {% if card is none or card.features is defined %} {{ return(card) }} {% endif %}
    {% if not execute %} {{ return(none) }} {% endif %}
    {% do oddsmith._check_adapter() %}
    {% if card.document is defined %}
        {% set model = oddsmith._approved_model(card, version) %}
        {{ return(dict(model, linear_points=oddsmith._linear_point_summary(model))) }}
    {% endif %}
    {% do oddsmith._only_on(
        ["duckdb", "postgres", "spark"], "A model stored in tables", "Pass an approved card: oddsmith export --format dbt"
    ) %}
    {% if card is string %}
        {{ exceptions.raise_compiler_error("Pass the model as ref('" ~ card ~ "'), not as text.") }}
    {% endif %}

    {% set relation = oddsmith._locate_model(card) %}
    {% set wanted = 'fitted model named "' ~ card.identifier ~ '" in this database. Fit it first, or check the name and the database.' %}
    {% if relation is not none and version is not none %}
        {% set relation = oddsmith._locate_model(oddsmith._version_relation(relation, version)) %}
        {% set wanted = "version " ~ version ~ ' of the model "' ~ card.identifier ~ '". List them with: oddsmith versions' %}
    {% endif %}
    {% set stored = relation is not none and oddsmith._table_exists(relation) %}
    {% set fits = oddsmith._fetch(oddsmith._select_all(oddsmith._table_name(relation, "fit"))) if stored else [] %}
    {% set format = fits[0].get("format_version") if fits else none %}
    {% do oddsmith._check_format(card.identifier, format) %}
    {% set rows = oddsmith._fetch(oddsmith._select_all(oddsmith._table_name(relation))) if format else [] %}
    {% if not rows %}
        {% if flags.EMPTY or flags.WHICH in ("compile", "generate") %}
            {{ return(none) }}
        {% endif %}
        {{ exceptions.raise_compiler_error("There is no " ~ wanted) }}
    {% endif %}

    {# Every score names its version, so a card that is no longer that version must not score. #}
    {% if fits[0].get("card_checksum") and fits[0].card_checksum != oddsmith._card_checksum(rows) %}
        {# Spark switches a model's views one by one. Until the last, the earlier version stands. #}
        {% if target.type == "spark" and version is none %}
            {{ return(oddsmith.read_model(relation, fits[0].version | int)) }}
        {% endif %}
        {{ exceptions.raise_compiler_error(
            'The card "' ~ card.identifier ~ '" has been changed since it was stored as version '
            ~ fits[0].version ~ ". Check and keep the changes as a new version with `oddsmith import "
            ~ "--edited`, or undo them with `oddsmith restore " ~ fits[0].version ~ "`."
        ) }}
    {% endif %}

    {% set model = oddsmith._model_of(relation, fits[0], rows) %}
    {{ return(dict(model, linear_points=oddsmith._linear_point_summary(model))) }}
{% endmacro %}
