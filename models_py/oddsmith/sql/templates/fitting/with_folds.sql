{# `dealt_rows` with equal folds from 1 to `folds`, the first ones taking any remainder. #}
{% macro with_folds(relation, stratum, draw, folds, name, by_id=false) %}
    {% set count, ends = folds | int, {} %}
    {% for fold in range(1, count) %}
        {% set even = fold ~ " * floor(" ~ oddsmith._ratio("members", count) ~ ")" %}
        {% do ends.update({fold: even ~ " + least(" ~ fold ~ ", members % " ~ count ~ ")"}) %}
    {% endfor %}
    {{ oddsmith._dealt_rows(relation, stratum, draw, ends, count, name, by_id) }}
{% endmacro %}
