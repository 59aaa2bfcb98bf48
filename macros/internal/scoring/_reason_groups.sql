{#
    {groups, against, worded}. A group is a possible reason, {name, code, text, features, baseline}.
    Features that share a code are one reason; `features` holds their numbers on the card.
    `against` and `codes` default to those in the model's spec.
#}
{% macro _reason_groups(model, against=none, codes=none) %}
    {% set stored = fromjson(model.fit.spec).get("reasons") or {} %}
    {% set against = against or stored.get("against") or "best" %}
    {% if against not in ("best", "average") %}
        {{ exceptions.raise_compiler_error('Reasons are measured against "best" or "average", not "' ~ against ~ '".') }}
    {% endif %}
    {% do oddsmith._check_codes(model, codes) if codes %}
    {% set wording = {} %}
    {% for feature, given in (stored.get("codes", {}) if codes is none else codes).items() %}
        {% do wording.update({oddsmith._reason_key(feature): given if given is mapping else {"code": given} }) %}
    {% endfor %}

    {% set groups = {} %}
    {% for feature, rows in model.features.items() %}
        {% if not loop.first %}
            {% set given = wording.get(oddsmith._reason_key(feature), {}) %}
            {% set code = feature if given.get("code") is none else given.code | string %}
            {% set group = groups.setdefault(code, {"code": code, "names": [], "features": [], "baseline": 0}) %}
            {% do group.names.append(feature) %} {% do group.features.append(loop.index0) %}
            {% do group.update(
                name=group.names | join(" + "),
                text=group.get("text") or given.get("text"),
                baseline=(group.baseline + oddsmith._feature_baseline(rows, against)) | round(9),
            ) %}
        {% endif %}
    {% endfor %}
    {{ return({"groups": groups.values() | list, "against": against, "worded": wording | length > 0}) }}
{% endmacro %}
