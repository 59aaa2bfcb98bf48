{#
    The `failing_rows` of `query` that are past a limit: an `auc` below it, or any other figure above.
    A group with no figure yet is passed over, unless all of them are.
#}
{% macro _breaches(query, figure, limit=none, keys=none) %}
    {% set is_floor = figure == "auc" %}
    {% set given = oddsmith._monitoring_limits().large_shift if limit is none and not is_floor else limit %}
    {% set bound = oddsmith._bounded(given | float(-1), "limit on " ~ figure, 1 if is_floor else none) %}
    {{ oddsmith._failing_rows(query, keys, figure, figure ~ (" < " if is_floor else " > ") ~ bound) }}
{% endmacro %}
