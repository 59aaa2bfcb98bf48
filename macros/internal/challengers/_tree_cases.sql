{#
    Trees as nested CASE, built from the leaves up. NULL and NaN fail every test, so the side
    that takes missing values is the ELSE, which also chains without nesting.
#}
{% macro _tree_cases(nodes, inputs) %}
    {% set trees, built, infinity = [], {}, oddsmith._number("inf") %}
    {% for node in oddsmith._fetch(oddsmith._select_all(nodes) ~ " order by tree, node desc") %}
        {% if node.input is none %}
            {% set value = oddsmith._number(node.value) %}
            {% do built.update({node.node: {"sql": value, "rest": "else " ~ value ~ " end"}}) %}
        {% else %}
            {% set input = inputs[node.input | int - 1] %}
            {% set left, right = built.pop(node.left_node), built.pop(node.right_node) %}
            {% if input.rule.get("when") %}
                {% set test, passed, failed = oddsmith._in_bin(input), right, left %}
            {% elif node.missing_left %}
                {% set above = input.sql ~ " > " ~ oddsmith._number(node.threshold) %}
                {% set test, passed, failed = above ~ " and " ~ input.sql ~ " <= " ~ infinity, right, left %}
            {% else %}
                {% set test, passed, failed = input.sql ~ " <= " ~ oddsmith._number(node.threshold), left, right %}
            {% endif %}
            {% set branches = "when " ~ test ~ " then " ~ passed.sql ~ " " ~ failed.rest %}
            {% do built.update({node.node: {"sql": "case " ~ branches, "rest": branches}}) %}
        {% endif %}
        {% if node.node == 1 %} {% do trees.append(built.pop(node.node).sql) %} {% endif %}
    {% endfor %}
    {{ return(oddsmith._sum_of(trees)) }}
{% endmacro %}
