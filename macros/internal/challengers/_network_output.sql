{# The log-odds that a network gives. #}
{% macro _network_output(weights, values, activation) %}
    {{ return(adapter.dispatch("network_output", "oddsmith")(weights, values, activation)) }}
{% endmacro %}

{# A derived table for each layer. #}
{% macro default__network_output(weights, values, activation) %}
    {% set layers = {} %}
    {% for row in oddsmith._fetch(oddsmith._select_all(weights) ~ " order by layer, unit, input") %}
        {% set term = oddsmith._number(row.weight) ~ (" * oddsmith_" ~ row.input if row.input else "") %}
        {% do layers.setdefault(row.layer, {}).setdefault(row.unit, []).append(term) %}
    {% endfor %}
    {% set columns = [] %}
    {% for value in values %}
        {% do columns.append(value ~ " as oddsmith_" ~ loop.index) %}
    {% endfor %}
    {% set queries = ["(select " ~ columns | join(", ") ~ oddsmith._computed_once() ~ ")"] %}
    {% for units in layers.values() %}
        {% set columns, rectified = [], activation == "relu" and not loop.last %}
        {% for terms in units.values() %}
            {% set total = oddsmith._sum_of(terms) %}
            {% do columns.append((oddsmith._call("greatest", [total, 0]) if rectified else total) ~ " as oddsmith_" ~ loop.index) %}
        {% endfor %}
        {% do queries.append("(select " ~ columns | join(", ") ~ " from " ~ queries.pop() ~ " as oddsmith_layer" ~ oddsmith._computed_once() ~ ")") %}
    {% endfor %}
    {{ return(queries[0]) }}
{% endmacro %}

{# A list for each layer, so that the size of the plan does not depend on the number of units. #}
{% macro duckdb__network_output(weights, values, activation) %}
    {% set query %}
        select string_agg(weights, ',' order by unit) as units
        from
            (
                select layer, unit, cast(list(weight order by input) as varchar) as weights
                from {{ weights }}
                group by layer, unit
            ) as units
        group by layer
        order by layer
    {% endset %}
    {% set outputs = ["[" ~ values | join(", ") ~ "]"] %}
    {% for layer in oddsmith._fetch(query) %}
        {% set total = "list_inner_product(oddsmith_unit, oddsmith_layer)" %}
        {% set output = "greatest(" ~ total ~ ", 0)" if activation == "relu" and not loop.last else total %}
        {% set units = "list_transform(" ~ oddsmith._list_literal(layer.units, "double[]") ~ ", lambda oddsmith_unit: " ~ output ~ ")" %}
        {% do outputs.append(oddsmith._with_value("oddsmith_layer", "list_concat([1], " ~ outputs.pop() ~ ")", units)) %}
    {% endfor %}
    {{ return(outputs[0] ~ "[1]") }}
{% endmacro %}
