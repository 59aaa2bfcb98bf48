{# `dealt_rows` with 'test' for the share `test` of each stratum, and 'train' for the rest. #}
{% macro _split_by_draw(relation, stratum, draw, test, name, by_id=false) %}
    {% set ends = {"'test'": "members * " ~ oddsmith._number(test) ~ " + 0.5"} %}
    {{ oddsmith._dealt_rows(relation, stratum, draw, ends, "'train'", name, by_id) }}
{% endmacro %}
