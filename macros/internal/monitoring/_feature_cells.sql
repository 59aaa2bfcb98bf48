{#
    One feature's rows of the card, divided further so that missing and unseen values are told
    apart even where they share a bin with others. Each cell has its `rule`, the `position` of its
    bin, and the flags `missing` and `unseen`. A value in a bin that held no training row is unseen too.
#}
{% macro _feature_cells(rows, depth=0) %}
    {% if depth == rows[0].rule.when | length %} {{ return(rows) }} {% endif %}
    {% set cells = [] %}
    {% for row in rows %}
        {% set when = row.rule.when %}
        {% set ordinary = dict(when[depth], missing=false, unseen=false) %}
        {% set is_untrained = row.get("rows") == 0 and when | length == 1 and rows | map(attribute="rows", default=0) | select | list | length > 0 %}
        {% set parts = [ordinary] if ordinary.get("ranges") or ordinary.get("levels") else [] %}
        {% for key in ("missing", "unseen") if when[depth].get(key) %}
            {% do parts.append(dict(dict(ordinary, ranges=[], levels=[]), **{key: true})) %}
        {% endfor %}
        {% for part in parts %}
            {% do cells.append({
                "rule": {"when": when[:depth] + [part] + when[depth + 1:]},
                "position": row.position,
                "missing": row.get("missing") or part.missing,
                "unseen": row.get("unseen") or (part.unseen and not part.get("rare")) or (is_untrained and not part.missing),
            }) %}
        {% endfor %}
    {% endfor %}
    {{ return(oddsmith._feature_cells(cells, depth + 1)) }}
{% endmacro %}
