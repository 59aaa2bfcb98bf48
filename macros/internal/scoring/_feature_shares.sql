{#
    A relation of the `keep` columns and, for the card's i-th feature, oddsmith_effect_i,
    oddsmith_points_i and, with `bins`, oddsmith_bin_i. Each row's bin is searched for once.
    The intercept is feature 0. `also` maps the names of more columns to their SQL, and
    `following` lists terms that read those.
#}
{% macro _feature_shares(relation, model, keep, bins, also={}, following=[]) %}
    {% set searched, derived = oddsmith._identifiers(keep), ["searched.*"] + following %}
    {% for name, expression in also.items() %}
        {% do searched.append(expression ~ " as " ~ name) %}
    {% endfor %}
    {% for rows in model.features.values() %}
        {% set effect, points, bin = "oddsmith_effect_" ~ loop.index0, "oddsmith_points_" ~ loop.index0, "oddsmith_bin_" ~ loop.index0 %}
        {% do searched.append(oddsmith._feature_lookup(rows, "position", whole=true) ~ " as " ~ bin) if bins %}
        {% if bins and not loop.first and not rows[0].rule.get("times") %}
            {% for column, alias in (("effect", effect), ("points", points)) %}
                {% set values = [] %}
                {% for row in rows %}
                    {% do values.append(oddsmith._number(row[column] or 0)) %}
                {% endfor %}
                {% do derived.append(oddsmith._pick(bin, values, rows[0].position) ~ " as " ~ alias) %}
            {% endfor %}
        {% else %}
            {% do searched.append(oddsmith._feature_effect(rows) ~ " as " ~ effect) %}
            {% set shortcut = oddsmith._points_from_effect(rows, effect, model.fit.scale_factor) %}
            {% if shortcut %} {% do derived.append(shortcut ~ " as " ~ points) %}
            {% else %}
                {% do searched.append(oddsmith._as_number(oddsmith._feature_points(rows)) ~ " as " ~ points) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {# Spark would copy each search into every place that uses it, unless a lateral view stands between. #}
    {% set barrier = " lateral view explode(array(0)) as oddsmith_once" if target.type in ("spark", "databricks") else "" %}
    {{ return(
        "(select " ~ derived | join(",\n") ~ "\nfrom (select " ~ searched | join(",\n")
        ~ "\nfrom " ~ oddsmith._unaliased(relation) ~ " as source" ~ oddsmith._computed_once() ~ ") as searched" ~ barrier ~ oddsmith._computed_once() ~ ")"
    ) }}
{% endmacro %}
