{#
    Fails with the rows of `<name>_findings`. Reading the model first stops the test if the card was
    edited after those findings were stored.
#}
{% test no_findings(model, accept=[]) %}
    {% set card = oddsmith.read_model(model) %}
    {% set columns, open = ["rule", "feature", "bin", "message"], [] %}
    {% set accepted = oddsmith._as_list(accept) | map("lower") | list %}
    {% set findings = oddsmith._side_rows(card, "findings") if card else [] %}
    {% if findings is none %}
        {% do open.append([none, none, none, "This version was stored without findings. Run the model to add them."]) %}
    {% endif %}
    {% for row in findings or [] if row.rule not in accepted and (row.rule ~ " " ~ row.feature) | lower not in accepted %}
        {% do open.append([row.rule, row.feature, row.bin, row.message]) %}
    {% endfor %}
    select *
    from {{ oddsmith._select_rows(dict.fromkeys(columns, "text"), open) }} as findings
{% endtest %}
