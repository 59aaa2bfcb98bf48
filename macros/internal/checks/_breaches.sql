{#
    The `keys` and the figure of each row of `measured` that is past a limit: an `auc` below it, or
    a `psi` or `csi` above. A group with no figure yet is passed over, unless all of them are.
#}
{% macro _breaches(measured, figure, limit=none, keys=none) %}
    {% set is_floor = figure == "auc" %}
    {% set given = oddsmith._monitoring_limits().large_shift if limit is none and not is_floor else limit %}
    select {% for column in oddsmith._identifiers(keys) %} {{ column }}, {% endfor %} {{ figure }}
    from {{ measured }}
    where
        {{ figure }} {{ "<" if is_floor else ">" }}
        {{ oddsmith._bounded(given | float(-1), "limit on " ~ figure, 1 if is_floor else none) }}
        {{ oddsmith._nothing_measured(measured, figure, keys) }}
{% endmacro %}
