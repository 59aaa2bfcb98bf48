{% test max_psi(model, column_name, baseline=none, card=none, at_most=none, bands=10, weight=none, group_by=none, baseline_weight=none) %}
    {% set column = oddsmith._tested_column(column_name) %}
    {% if (baseline is none) == (card is none) %}
        {{ exceptions.raise_compiler_error("max_psi: give either baseline, the rows to compare with, or card, for its training scores.") }}
    {% endif %}
    {% set stored = oddsmith.read_model(card) or card %}
    {% set own = oddsmith._segment_group(stored, group_by) %}
    {% set measured = [] %}
    {% for each in (oddsmith._cards(stored) if own else [stored]) %}
        {% set rows = model if not own else oddsmith._segment_rows(model, stored, each) if own | lower != "segment"
            else "(select * from " ~ oddsmith._unaliased(model) ~ " as source where " ~ oddsmith.identifier(own) ~ " = " ~ oddsmith._text(each.segment) ~ ")" %}
        {% set old = baseline if card is none else oddsmith._select_terms(oddsmith._baseline_scores(each, none, none), {column: "score", "oddsmith_members": "members"}) %}
        {% set psi = oddsmith.psi(rows, column, old, bands, weight, group_by, baseline_weight if card is none else "oddsmith_members") %}
        {% do measured.append("select * from (" ~ psi ~ ") as stability") %}
    {% endfor %}
    {{ oddsmith._breaches(measured | join("\nunion all\n"), "psi", at_most, group_by) }}
{% endtest %}
