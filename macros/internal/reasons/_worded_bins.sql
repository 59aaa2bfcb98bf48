{#
    A feature's rows of the card, each with the key of `bins` that words it as `wording`, or none.

    A key is a bin's label, a number or date inside a range, or a level, "(missing)" or "(unseen)".
    The last three are split off from a bin that they share, where the wording would be untrue of the rest.
#}
{% macro _worded_bins(rows, bins) %}
    {% set input = rows[0].rule.when[0] if rows[0].rule.when | length == 1 else none %}
    {% set values = {} %}
    {% for key in (bins if input else []) if key not in ("(missing)", "(unseen)") %}
        {% if input.type == "text" %} {% do values.update({key: key}) %}
        {% elif input.type == "boolean" or key | float(none) is number or (input.type == "date" and modules.re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", key)) %}
            {% do values.update({oddsmith._typed_value(key, input.type, 'The wording of "' ~ rows[0].feature ~ '"'): key}) %}
        {% endif %}
    {% endfor %}
    {% set listed = rows | map(attribute="rule.when.0.levels", default=[]) | sum(start=[]) if values else [] %}

    {% set cells = [] %}
    {% for row in rows %}
        {% set keys, parts = [row.bin] if row.bin in bins else [], [] %}
        {% set rest = dict(row.rule.when[0]) if input else {} %}
        {% for kind in ("missing", "unseen") if rest.get(kind) and "(" ~ kind ~ ")" in bins %}
            {% do parts.append([{kind: rest.pop(kind)}, "(" ~ kind ~ ")"]) %}
        {% endfor %}
        {% for value, key in values.items() %}
            {% if value in rest.get("levels", []) %}
                {% do rest.update(levels=rest.levels | reject("eq", value) | list) %}
                {% do parts.append([{"levels": [value]}, key]) %}
            {% elif value not in listed %}
                {% for lower, upper in rest.get("ranges", []) if (lower is none or lower < value) and (upper is none or value <= upper) %}
                    {% do keys.append(key) %}
                {% endfor %}
            {% endif %}
        {% endfor %}
        {% for part, key in parts %}
            {% set bin = dict(dict(rest, ranges=[], levels=[], missing=false, unseen=false), **part) %}
            {% do cells.append(dict(row, rule=dict(row.rule, when=[bin]), wording=key)) %}
        {% endfor %}
        {% if not parts or rest.get("ranges") or rest.get("levels") or rest.get("missing") or rest.get("unseen") %}
            {% do cells.append(dict(row, rule=dict(row.rule, when=[rest]) if parts else row.rule, wording=keys[0] if keys else none)) %}
        {% endif %}
    {% endfor %}
    {{ return(cells) }}
{% endmacro %}
