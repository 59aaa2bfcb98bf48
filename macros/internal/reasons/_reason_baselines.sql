{#
    For each feature, the points below which it is a reason. `against` defaults to the spec's.

    A mean can lie above every ordinary bin, as when a missing value scores well. The baseline then
    stops at the best ordinary bin, so that nobody is cited for the best answer there is.
#}
{% macro _reason_baselines(model, against=none) %}
    {% set spec = fromjson(model.fit.spec) %}
    {% set stored = spec.get("reasons") or {} %}
    {# A model of the first format that chose the average keeps the reasons it was approved with. #}
    {% set is_plain = against is none and stored.get("against") == "average" and model.fit.format_version == 1 %}
    {% set against = stored.get("against", "average") if against is none else against %}
    {% set cutoff = stored.get("cutoff") if against == "cutoff" else against | float(none) %}
    {% if against not in ("average", "cutoff", "best") and not (cutoff is number and cutoff | abs < oddsmith._infinity()) %}
        {{ exceptions.raise_compiler_error('Reasons are measured against average, cutoff, best or a score such as 550, not "' ~ against ~ '".') }}
    {% endif %}
    {% set near = {} if against in ("average", "best") else oddsmith._points_near_cutoff(model, cutoff) %}

    {% set baselines = {} %}
    {% for feature, rows in model.features.items() %}
        {% set held = rows | selectattr("rows") | list or rows %}
        {% set points, weighted, counts = [], [], [] %}
        {% for row in held %}
            {% do points.append(oddsmith._typical_points(row)) %}
            {% do counts.append(row.rows | float(0) or 1) %}
            {% do weighted.append(points[-1] * counts[-1]) %}
        {% endfor %}
        {% set baseline = points | max if against == "best" else weighted | sum / counts | sum %}
        {% if against != "best" and not is_plain and not loop.first %}
            {% set linear = model.get("linear_points", {}).get(feature, {}) %}
            {% set best = linear.best if linear else oddsmith._best_ordinary_points(model, feature, spec) %}
            {% set mean = near.get(feature, linear.get("mean", baseline)) %}
            {% set baseline = [mean, best] | min %}
        {% endif %}
        {% do baselines.update({feature: baseline | round(3)}) %}
    {% endfor %}
    {{ return(baselines) }}
{% endmacro %}
