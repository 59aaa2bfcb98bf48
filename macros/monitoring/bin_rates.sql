{% macro bin_rates(relation, card, group_by=none, weight=none) %}
    {% set model, by = oddsmith._read_card(card, "bad rates by bin"), oddsmith._grouping(group_by) %}
    {% do oddsmith._check_own_names(oddsmith._as_list(group_by), ["segment"]) if oddsmith._is_segmented(model) %}
    {% set fit = model.fit if model else {} %}
    {% set outcome = "0" if not model else oddsmith.fraction(fit.target) if oddsmith._is_fraction(model)
        else oddsmith.outcome(fit.target, fit.event | float(fit.event), fit.non_event | float(fit.non_event)) %}
    {% set known = "(select * from " ~ oddsmith._unaliased(relation) ~ " as source where " ~ outcome ~ " is not null)" %}
    {% set bins, counts, rows = [], [], oddsmith.identifier("rows") %}
    {% for own in oddsmith._cards(model) %}
        {% set features = [] %}
        {% for name, cells in (own.features.items() | list)[1:] if not cells[0].rule.get("times") %}
            {% do features.append({"cells": cells, "first_cell": bins | length}) %}
            {% for row in cells %}
                {% do bins.append([bins | length, own.get("segment"), name, loop.index, row.bin, row.points, row.get("rows"), row.get("events")]) %}
            {% endfor %}
        {% endfor %}
        {% do counts.append(oddsmith._cell_counts(oddsmith._segment_rows(known, model, own), features, weight, group_by, outcome)) %}
    {% endfor %}
    {% set types = {
        "cell": "integer", "segment": "text", "feature": "text", "bin_number": "bigint", "bin": "text", "points": "bigint", "trained": "number", "trained_events": "number"
    } %}
    with
        counted as (
            {{ counts | join("\nunion all\n") or oddsmith._cell_counts(known, [], weight, group_by, outcome) }}
        ),

        {# A bin that no row falls in is shown too. #}
        shown as (
            select *
            from {{ oddsmith._select_rows(types, bins) }} as bins
            {% if by.names %}
                cross join (select distinct {{ by.names | join(", ") }} from counted) as found
            {% endif %}
        )

    select
        {% for column in oddsmith._identifiers(group_by) %}
            shown.group_{{ loop.index }} as {{ column }},
        {% endfor %}
        {{ "segment," if oddsmith._is_segmented(model) }} feature,
        bin_number,
        bin,
        points,
        {{ oddsmith._as_count("members", weight) }} as {{ rows }},
        {{ oddsmith._as_count("bads", weight or oddsmith._is_fraction(model) or none) }} as events,
        {{ oddsmith._ratio("bads", "members") }} as bad_rate,
        {{ oddsmith._ratio("trained_events", "trained") }} as training_bad_rate
        {{ ", coalesce(records, 0) as unweighted_rows" if weight is not none }}
    from shown
    left join
        counted on shown.cell = counted.cell and {{ oddsmith._same_groups("shown", "counted", by) }}
    order by {% for name in by.names %} shown.{{ name }} nulls last, {% endfor %} shown.cell
{% endmacro %}
