{#
    Regular expressions for whole cells. `point` and `comma` are numbers as people write them, by
    decimal mark; the others are those that a cast reads without loss.
#}
{% macro cell_pattern(name) %}
    {% set patterns = {
        "integer": "0|-?[1-9][0-9]{0,14}",
        "plain_point": "-?(0|[1-9][0-9]{0,14})([.][0-9]+)?([eE][-+]?[0-9]{1,3})?",
        "plain_comma": "-?(0|[1-9][0-9]{0,14})(,[0-9]+)?([eE][-+]?[0-9]{1,3})?",
    } %}
    {% if name in patterns %} {{ return(patterns[name]) }} {% endif %}

    {% set mark, other = ("[.]", ",") if name == "point" else (",", ".") %}
    {% set gap, minus, currency = "[ \\x{a0}\\x{202f}]", "[-\\x{2212}]", "\\p{Sc}" %}
    {% set group = "([" ~ other ~ "'\\x{2019}]|" ~ gap ~ ")" %}
    {% set lakhs = "|[1-9][0-9]?(,[0-9]{2})+,[0-9]{3}" if name == "point" else "" %}
    {% set whole = "([0-9]+|[1-9][0-9]{0,2}(" ~ group ~ "[0-9]{3})+" ~ lakhs ~ ")" %}
    {% set digits = "(" ~ whole ~ "(" ~ mark ~ "[0-9]*)?|" ~ mark ~ "[0-9]+)([eE][-+]?[0-9]{1,3})?" %}
    {% set before = "(" ~ currency ~ gap ~ "*)?" %}
    {% set after = "(" ~ gap ~ "?(%|" ~ currency ~ "))?" %}
    {{ return([
        "([+]|" ~ minus ~ ")?" ~ before ~ digits ~ after,
        before ~ minus ~ digits ~ after,
        before ~ digits ~ after ~ minus,
        before ~ "[(]" ~ before ~ digits ~ after ~ "[)]",
    ] | join("|")) }}
{% endmacro %}
