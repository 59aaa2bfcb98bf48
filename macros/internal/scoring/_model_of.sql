{# What `read_model` gives, from the row of `<name>_fit` and the rows of the card. #}
{% macro _model_of(relation, fit, rows) %}
    {% set features = {} %}
    {% for row in rows | sort(attribute="position") %}
        {% do features.setdefault(row.feature, []).append(dict(row, rule=fromjson(row.rule) if row.rule is string else row.rule)) %}
    {% endfor %}
    {{ return({"name": relation.identifier, "relation": relation, "fit": fit, "features": features}) }}
{% endmacro %}
