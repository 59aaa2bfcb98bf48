{% test unbroken_inputs(model, card, allow=[]) %}
    {% set allowed = oddsmith._literals(oddsmith._as_list(allow) | map("lower")) %}
    select *
    from ({{ oddsmith.broken_inputs(model, card) }}) as broken
    {% if allowed %}
        where lower({{ oddsmith.identifier("input") }}) not in ({{ allowed | join(", ") }})
    {% endif %}
{% endtest %}
