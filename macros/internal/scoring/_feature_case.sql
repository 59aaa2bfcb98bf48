{#
    `results[i]` where the row falls in `rows[i]`, one feature's rows of the card. A rule's `when`
    holds one condition for each input: none for the intercept, two for a pair.
#}
{% macro _feature_case(rows, results, constant=true, depth=0) %}
    {% set inputs = rows[0].rule.when %}
    {% if not inputs %} {{ return(results[0]) }}
    {% elif depth + 1 == inputs | length %}
        {{ return(oddsmith._bin_case(inputs[depth], rows | map(attribute="rule.when." ~ depth) | list, results, constant)) }}
    {% endif %}
    {% set groups = {} %}
    {% for row, result in zip(rows, results) %}
        {% set condition = row.rule.when[depth] %}
        {% set group = groups.setdefault(tojson(condition), {"bin": condition, "rows": [], "results": []}) %}
        {% do group.rows.append(row) %} {% do group.results.append(result) %}
    {% endfor %}
    {% set bins, inner = [], [] %}
    {% for group in groups.values() %}
        {% do bins.append(group.bin) %}
        {% do inner.append(oddsmith._feature_case(group.rows, group.results, constant, depth + 1)) %}
    {% endfor %}
    {{ return(oddsmith._bin_case(inputs[depth], bins, inner, false)) }}
{% endmacro %}
