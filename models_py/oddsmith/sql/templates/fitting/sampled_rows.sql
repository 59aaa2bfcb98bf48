{#
    The outcome, weight and input values of the `limit` rows with the lowest `draw`, or of every
    row when there is no draw. Rows that share an id are told apart by their values.
#}
{% macro sampled_rows(relation, inputs, outcome, weight, draw, limit, id_draw=none) %}
    {% set terms = {"outcome": outcome, "weight": oddsmith._row_weight(weight)} %}
    {% if id_draw %} {% do terms.update({"id_draw": id_draw}) %} {% endif %}
    {% for input in inputs %}
        {% do terms.update({"value_" ~ loop.index0: oddsmith._input_value(input)}) %}
    {% endfor %}
    {% set names = terms | join(", ") %}
    select {{ names }}
    from {{ oddsmith._select_terms(relation, dict(terms, draw=draw or "0")) }} as drawn
    {% if draw %} order by draw, {{ names }} limit {{ limit | int }} {% endif %}
{% endmacro %}
