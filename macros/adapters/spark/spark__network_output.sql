{# An array for each layer, because a scalar subquery on Spark cannot nest the row's values. #}
{% macro spark__network_output(weights, values, activation) %}
    {% set layers = {} %}
    {% for row in oddsmith._fetch(oddsmith._select_all(weights)) | sort(attribute="layer,unit,input") %}
        {% do layers.setdefault(row.layer, {}).setdefault(row.unit, []).append("%.17e" | format(row.weight | float)) %}
    {% endfor %}
    {% set total = "aggregate(zip_with(oddsmith_unit, oddsmith_layer, (oddsmith_w, oddsmith_x) -> oddsmith_w * oddsmith_x), "
        ~ "0e0, (oddsmith_sum, oddsmith_term) -> oddsmith_sum + oddsmith_term)" %}
    {% set outputs = ["array(" ~ values | join(", ") ~ ")"] %}
    {% for units in layers.values() %}
        {% set arrays = units.values() | map("join", ", ") | join("), array(") %}
        {% set output = "greatest(" ~ total ~ ", 0e0)" if activation == "relu" and not loop.last else total %}
        {% do outputs.append(
            "transform(array(concat(array(1e0), " ~ outputs.pop() ~ ")), oddsmith_layer -> "
            ~ "transform(array(array(" ~ arrays ~ ")), oddsmith_unit -> " ~ output ~ "))[0]"
        ) %}
    {% endfor %}
    {{ return(outputs[0] ~ "[0]") }}
{% endmacro %}
