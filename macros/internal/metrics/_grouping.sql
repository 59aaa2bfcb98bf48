{#
    The SQL fragments of an optional group-by. Inside a metric the groups are named group_1, ...,
    so that a user's column cannot collide with ours. `input` starts a select list that renames them,
    `terms` does that for `select_terms`, and `output` gives them their names back.
    `also` names further keys of our own, which keep their names.
#}
{% macro _grouping(group_by, also=[]) %}
    {% set terms, input, output = {}, [], [] %}
    {% for column in oddsmith._identifiers(group_by) %}
        {% do terms.update({"group_" ~ loop.index: column}) %}
        {% do input.append(column ~ " as group_" ~ loop.index ~ ", ") %}
        {% do output.append("group_" ~ loop.index ~ " as " ~ column ~ ", ") %}
    {% endfor %}
    {% for key in also %} {% do output.append(key ~ ", ") %} {% endfor %}
    {% set keys = terms | list + also | list %}
    {% set listed = keys | join(", ") %}
    {{ return({
        "names": keys,
        "prefix": listed ~ ", " if keys else "",
        "terms": terms,
        "input": input | join,
        "output": output | join,
        "partition": "partition by " ~ listed if keys else "",
        "group": "group by " ~ listed if keys else "",
        "order": "order by " ~ keys | join(" nulls last, ") ~ " nulls last" if keys else "",
        "order_prefix": keys | join(" nulls last, ") ~ " nulls last, " if keys else "",
    }) }}
{% endmacro %}
