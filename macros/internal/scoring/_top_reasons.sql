{#
    {relation, columns}: feature_shares with its `count` largest losses found, and their names.

    With n possible reasons, a key is n * the whole points lost, plus a rank that settles the rest:
    first the fraction of a point in the baseline, then the card's order. Keys never tie, so each
    reason is the greatest key below the one before, and no list is built or sorted.
#}
{% macro _top_reasons(shares, model, count, against, codes) %}
    {% set reasons = oddsmith._reason_groups(model, against, codes) %}
    {% set ranked = [] %}
    {% for group in reasons.groups %}
        {% set ceiling = group.baseline | round(0, "ceil") %}
        {% do ranked.append(dict(group, ceiling=ceiling, rank=[(group.baseline - ceiling) | round(9), -loop.index])) %}
    {% endfor %}
    {% set ranked, size = ranked | sort(attribute="rank"), ranked | length %}

    {% set keys, terms = [], ["shares.*"] %}
    {% for group in ranked %}
        {% set points = "oddsmith_points_" ~ group.features | join(" + oddsmith_points_") %}
        {% do keys.append("oddsmith_key_" ~ loop.index0) %}
        {% do terms.append(
            oddsmith._number(group.ceiling * size + loop.index0) ~ " - " ~ oddsmith._number(size)
            ~ " * (" ~ points ~ ") as " ~ keys[-1]
        ) %}
    {% endfor %}
    {% set steps = ["(select " ~ terms | join(",\n") ~ "\nfrom " ~ shares ~ " as shares" ~ oddsmith._computed_once() ~ ")"] %}

    {% set columns = [] %}
    {% for place in range(1, count + 1) %}
        {% set top = "oddsmith_top_" ~ place %}
        {% if place <= size %}
            {% set candidates = [] %}
            {% for key in keys %}
                {% do candidates.append(
                    key if place == 1
                    else "case when " ~ key ~ " < oddsmith_top_" ~ (place - 1) ~ " then " ~ key ~ " else " ~ oddsmith._number(0) ~ " end"
                ) %}
            {% endfor %}
            {% do steps.append(
                "(select ranked.*, " ~ oddsmith._greatest_of(candidates) ~ " as " ~ top ~ "\nfrom " ~ steps.pop() ~ " as ranked" ~ oddsmith._computed_once() ~ ")"
            ) %}
        {% endif %}
        {% set rank = "case when " ~ top ~ " >= " ~ size ~ " then cast(" ~ top ~ " as bigint) % " ~ size ~ " end" %}
        {% for field in (["name", "code", "text"] if reasons.worded else ["name"]) %}
            {% set labels = [] %}
            {% for group in ranked %}
                {% do labels.append(oddsmith._text(group[field] or group.name)) %}
            {% endfor %}
            {% do columns.append(
                (oddsmith._pick("(" ~ rank ~ ")", labels) if place <= size else oddsmith.as_text("null"))
                ~ " as reason_" ~ place ~ ("" if field == "name" else "_" ~ field)
            ) %}
        {% endfor %}
    {% endfor %}
    {{ return({"relation": steps[0], "columns": columns}) }}
{% endmacro %}
