{% macro draw(key, seed=0) %}
    {% set digest = "md5(" ~ oddsmith._text(seed ~ ":") ~ " || " ~ key ~ ")" %}
    {{ return(adapter.dispatch("draw", "oddsmith")("substr(" ~ digest ~ ", 1, 13)")) }}
{% endmacro %}

{% macro default__draw(hex_digits) %}
    {{ return("cast('0x' || " ~ hex_digits ~ " as bigint)") }}
{% endmacro %}
