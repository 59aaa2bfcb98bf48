{#
    A stored model as {relation, fit, features}: `fit` is the row of `<name>_fit`, and `features`
    maps each name, "(Intercept)" first, to its rows of the card. Gives none while dbt is parsing,
    or when it may compile without the model having been built.
#}
{% macro read_model(card) %}
    {% if card.features is defined %} {{ return(card) }} {% endif %}
    {% if not execute %} {{ return(none) }} {% endif %}
    {% if card is string %}
        {{ exceptions.raise_compiler_error("Pass the model as ref('" ~ card ~ "'), not as text.") }}
    {% endif %}

    {% set stored = oddsmith.table_exists(card) and oddsmith.table_exists(card, "fit") %}
    {% set fits = oddsmith.fetch(oddsmith.select_all(oddsmith.table_name(card, "fit"))) if stored else [] %}
    {% set format = fits[0].get("format_version") if fits else none %}
    {% if format and format > oddsmith.format_version() %}
        {{ exceptions.raise_compiler_error(
            'The model "' ~ card.identifier ~ '" is stored in format ' ~ format ~ ", newer than this "
            ~ "oddsmith reads (" ~ oddsmith.format_version() ~ "). Upgrade oddsmith."
        ) }}
    {% endif %}
    {% set rows = oddsmith.fetch(oddsmith.select_all(oddsmith.table_name(card))) if format else [] %}
    {% if not rows %}
        {% if flags.EMPTY or flags.WHICH in ("compile", "generate") %}
            {{ return(none) }}
        {% endif %}
        {{ exceptions.raise_compiler_error(
            'There is no fitted model named "' ~ card.identifier ~ '" in this database. '
            ~ "Fit it first, or check the name and the database."
        ) }}
    {% endif %}

    {% set features = {} %}
    {% for row in rows | sort(attribute="position") %}
        {% do features.setdefault(row.feature, []).append(dict(row, rule=fromjson(row.rule))) %}
    {% endfor %}
    {{ return({"relation": card, "fit": fits[0], "features": features}) }}
{% endmacro %}
