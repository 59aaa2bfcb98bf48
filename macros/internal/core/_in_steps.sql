{# A relation with columns added step by step. Each step is a select list that may read those before it. #}
{% macro _in_steps(relation, steps) %}
    {# SQLite's parser takes only about a dozen nested queries, and SQL Server's no inner WITH. #}
    {% set is_flat, queries = target.type == "sqlite" and steps | length > 3, [relation] %}
    {% for columns in steps %}
        {% set before = "oddsmith_step_" ~ loop.index0 if is_flat else queries.pop() %}
        {% do queries.append("(select " ~ (["earlier.*"] + columns) | join(",\n") ~ "\nfrom " ~ before ~ " as earlier" ~ oddsmith._computed_once() ~ ")") %}
    {% endfor %}
    {% if not is_flat %} {{ return(queries[0]) }} {% endif %}
    {% set named = [] %}
    {% for query in queries %}
        {% do named.append("oddsmith_step_" ~ loop.index0 ~ " as " ~ query) %}
    {% endfor %}
    {{ return("(with " ~ named | join(",\n") ~ "\nselect * from oddsmith_step_" ~ steps | length ~ ")") }}
{% endmacro %}
