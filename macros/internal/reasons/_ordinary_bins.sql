{#
    A feature's rows of the card that held training rows and are not for missing, special or unseen
    values. Special values are levels beside ranges, or are listed in the spec.
#}
{% macro _ordinary_bins(rows, spec) %}
    {% set features = {} %}
    {% for name, given in (spec.get("features") or {}).items() %}
        {% do features.update({name | lower: given}) %}
    {% endfor %}
    {% set feature, axes = rows[0].feature | lower, [] %}
    {% for input in rows[0].rule.when %}
        {% set name = input.get("column") or (feature.split(":")[loop.index0] if loop.length > 1 else feature) %}
        {% set given = features.get(name | lower, features.get("*")) or {} %}
        {% set specials = given.get("special", spec.get("binning", {}).get("special", [])) %}
        {% do axes.append({
            "specials": specials + specials | reject("string") | map("lower") | list,
            "has_ranges": rows | map(attribute="rule.when." ~ loop.index0 ~ ".ranges", default=[]) | select | list | length > 0,
        }) %}
    {% endfor %}

    {% set ordinary = [] %}
    {% for row in rows | selectattr("rows") | list or rows %}
        {% for bin, axis in zip(row.rule.when, axes) if not bin.get("ranges") and (
            axis.has_ranges or not bin.get("levels", []) | reject("in", axis.specials) | list
        ) %}
        {% else %} {% do ordinary.append(row) %}
        {% endfor %}
    {% endfor %}
    {{ return(ordinary) }}
{% endmacro %}
