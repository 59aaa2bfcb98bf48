{#
    What feature monitoring reads from a scorecard:
      features  each one's `rows` of the card, `subject` (its first position) and numbered `cells`
      bins      a relation of subject, segment, feature, bin (the position), label, members, points, is_linear
      cells     a relation of cell, subject, bin, is_missing, is_unseen and members: the cell's
                training rows, NULL where the card counted them together with another cell's
      named     the start of a select list, with the segment if the model has any

    A feature of one segment's card has that card's `number`, and is counted in `routed` rows.
#}
{% macro _monitored_features(card, group_by) %}
    {% set model = oddsmith.read_model(card) %}
    {% if oddsmith._is_challenger(model) %}
        {{ exceptions.raise_compiler_error(
            'The model "' ~ model.name ~ '" is a challenger (' ~ model.fit.method ~ "), so it has no bins "
            ~ "to monitor. Monitor its score, and give each input column to the psi macro."
        ) }}
    {% endif %}
    {% set features, bins, cells = [], [], [] %}
    {% for each in oddsmith._watched_cards(model) %}
        {% for name, rows in (each.features.items() | list)[1:] %}
            {% set subject, own = rows[0].position, oddsmith._feature_cells(rows) %}
            {% set is_linear = rows[0].rule.get("times", []) | length > 0 %}
            {% do features.append({
                "name": name, "number": each.get("number"), "subject": subject, "rows": rows,
                "cells": own, "first_cell": cells | length, "is_linear": is_linear,
            }) %}
            {% set by_position = dict(own | groupby("position")) %}
            {% set trained = {} %}
            {% for row in rows %}
                {% do bins.append([subject, each.get("segment"), name, row.position, row.bin, row.rows | float, row.points, is_linear]) %}
                {% do trained.update({row.position: row.rows | float}) %}
            {% endfor %}
            {% for cell in own %}
                {% set known = by_position[cell.position] | rejectattr("unseen") | list | length < 2 or not trained[cell.position] %}
                {% set members = 0 if cell.unseen else trained[cell.position] if known else none %}
                {% do cells.append([cells | length, subject, cell.position, cell.missing | default(false), cell.unseen | default(false), members]) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {% set groups = oddsmith._as_list(group_by) | map("lower") | list %}
    {% set named = "segment as card_segment, " if "segment" in groups else "segment, " %}
    {{ return({
        "model": model,
        "features": features,
        "named": named if oddsmith._is_segmented(model) else "",
        "bins": oddsmith._select_rows(
            {"subject": "integer", "segment": "text", "feature": "text", "bin": "integer", "label": "text", "members": "number", "points": "bigint", "is_linear": "boolean"}, bins
        ),
        "cells": oddsmith._select_rows(
            {"cell": "integer", "subject": "integer", "bin": "integer", "is_missing": "boolean", "is_unseen": "boolean", "members": "number"}, cells
        ),
    }) }}
{% endmacro %}
