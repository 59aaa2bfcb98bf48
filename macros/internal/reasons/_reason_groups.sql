{#
    The reasons that a card can give: {groups, features, worded, notes}. `against` and `codes`
    default to those in the model's spec.

    groups     one for each code, in the card's order: {name, code, text, features}
    features   {number, baseline, bins}, where each bin is a row of the card with its `code` and any `text`
    notes      what the wording leaves out
#}
{% macro _reason_groups(model, against=none, codes=none) %}
    {% do oddsmith._check_codes(codes, oddsmith._tried_features(model), model.fit.get("auc") is none) if codes %}
    {% set wording = oddsmith._reason_wording(fromjson(model.fit.spec).get("reasons", {}).get("codes", {}) if codes is none else codes) %}
    {% set baselines = oddsmith._reason_baselines(model, against) %}

    {% set groups, features, uncoded, notes = {}, [], [], [] %}
    {% for name, rows in (model.features.items() | list)[1:] %}
        {% set given = wording.get(oddsmith._reason_key(name), {"bins": {}}) %}
        {% do uncoded.append(name) if wording and oddsmith._reason_key(name) not in wording %}
        {% set code = name if given.get("code") is none else given.code | string %}
        {% set feature = {"number": loop.index, "baseline": baselines[name], "bins": []} %}
        {% for row in (oddsmith._worded_bins(rows, given.bins) if given.bins else rows) %}
            {% set own = given.bins.get(row.get("wording"), {}) %}
            {% do feature.bins.append(dict(row, code=code if own.get("code") is none else own.code | string, text=own.get("text"))) %}
        {% endfor %}
        {% do features.append(feature) %}

        {% set used = feature.bins | map(attribute="code") | list %}
        {% for each in ([code] + used) | unique(case_sensitive=true) if each in used %}
            {% set group = groups.setdefault(each, {"code": each, "features": []}) %}
            {% do group.features.append(feature) %}
            {% do group.update(
                name=group.features | map(attribute="bins.0.feature") | join(" + "),
                text=group.get("text") or (given.get("text") if each == code else none),
            ) %}
        {% endfor %}
        {% for key in given.bins if key not in feature.bins | map(attribute="wording") %}
            {% do notes.append(
                'The wording of "' ~ name ~ '" for "' ~ key ~ '" is not used: it names no bin, or one that is worded already. '
                ~ "The bins are: " ~ rows | map(attribute="bin") | join("; ") ~ "."
            ) %}
        {% endfor %}
    {% endfor %}
    {% for note in (notes if codes else []) %} {% do exceptions.warn(note) %} {% endfor %}
    {% do notes.append("These features have no reason code, so their names stand in: " ~ uncoded | join(", ") ~ ".") if uncoded %}
    {{ return({"groups": groups.values() | list, "features": features, "worded": wording | length > 0, "notes": notes}) }}
{% endmacro %}
