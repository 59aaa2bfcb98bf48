{#
    Cuts, or groups of levels, intervals and NULL, as the rows of a bins table.
    `intervals` says whether a text such as "(0, 5]" is a range or a level.
#}
{% macro _bin_pieces(feature, cuts=none, groups=none, intervals=true) %}
    {% set pieces = [] %}
    {% set blank = {"feature": feature, "lower": none, "upper": none, "level": none} %}
    {% if cuts is not none %}
        {% set edges = [none] + cuts | list + [none] %}
        {% for upper in edges[1:] %}
            {% do pieces.append(dict(blank, bin=loop.index, kind="range", lower=edges[loop.index0], upper=upper)) %}
        {% endfor %}
    {% endif %}
    {% for group in groups or [] %}
        {% set bin = loop.index %}
        {% for member in (group if group is sequence and group is not string else [group]) %}
            {% set ends = intervals and member is string and modules.re.fullmatch("[(]([^,]+),([^,]+)(?:]|(?<=inf)[)])", member | trim) %}
            {% if member is none %} {% do pieces.append(dict(blank, bin=bin, kind="missing")) %}
            {% elif ends %}
                {% do pieces.append(dict(blank, bin=bin, kind="range", lower=ends.group(1) | trim, upper=ends.group(2) | trim)) %}
            {% else %} {% do pieces.append(dict(blank, bin=bin, kind="level", level=member)) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return(pieces) }}
{% endmacro %}
