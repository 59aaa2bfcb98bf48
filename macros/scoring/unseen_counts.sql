{% macro unseen_counts(relation, card) %}
    {% set model = oddsmith.read_model(card) %}
    select {{ oddsmith.as_text("null") }} as feature, cast(0 as bigint) as unseen
    where false
    {% for feature, rows in (model.features if model else {}).items() %}
            {% set flags = [] %}
            {% for row in rows %}
                {% do flags.append("1" if row.rule.when | map(attribute="unseen", default=false) | select | list else "0") %}
            {% endfor %}
        {% if "1" in flags %}
            union all
            select {{ oddsmith._text(feature) }}, count(*)
            from {{ oddsmith._unaliased(relation) }} as source
            where {{ oddsmith._feature_case(rows, flags) }} = 1
        {% endif %}
    {% endfor %}
{% endmacro %}
