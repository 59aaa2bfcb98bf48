{#
    The relation over which `beta_cdf` sums: the nodes and widths of Takahasi and Mori's double
    exponential rule for a function that decays along the positive half-line.
#}
{% macro _beta_nodes() %}
    {% set e, rows = 2.718281828459045, [] %}
    {% for step in range(-34, 46) %}
        {% set inner = e ** (0 - step / 10) %}
        {% set node = e ** (step / 10 - inner) %}
        {% do rows.append("(" ~ oddsmith._number(node) ~ ", " ~ oddsmith._number(node * (1 + inner)) ~ ")") %}
    {% endfor %}
    {{ return("(values " ~ rows | join(", ") ~ ") as nodes(node, node_width)") }}
{% endmacro %}
