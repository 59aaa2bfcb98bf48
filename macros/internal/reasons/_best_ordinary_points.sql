{#
    A feature's points in its best ordinary bin. Without one, nobody could have done better.

    A pair only corrects its two features, so its best bin is the one where the three together give
    the most. Whoever is in that bin could have gained nothing by leaving it.
#}
{% macro _best_ordinary_points(model, feature, spec) %}
    {% set rows = model.features[feature] %}
    {% set inputs = rows[0].rule.when %}
    {% set own_bins = [] %}
    {% for input in (inputs if inputs | length > 1 else []) %}
        {% do own_bins.append([]) %}
        {% for other in model.features.values() if other[0].rule.when | length == 1 and not other[0].rule.get("times")
            and oddsmith._input_name(other[0].rule.when[0]) == oddsmith._input_name(input) %}
            {% do own_bins[-1].extend(oddsmith._ordinary_bins(other, spec)) %}
        {% endfor %}
    {% endfor %}

    {% set candidates = [] %}
    {% for row in oddsmith._ordinary_bins(rows, spec) %}
        {% set shares = [oddsmith._typical_points(row)] %}
        {% for bin, own in zip(row.rule.when, own_bins) %}
            {% for part in own | sort(attribute="points", reverse=true) if oddsmith._bins_overlap(bin, part.rule.when[0]) %}
                {% do shares.append(part.points | int) %} {% break %}
            {% endfor %}
        {% endfor %}
        {% do candidates.append([shares | sum, 0 - shares[0]]) %}
    {% endfor %}
    {{ return(0 - (candidates | max)[1] if candidates else rows | map(attribute="points") | map("int") | min) }}
{% endmacro %}
