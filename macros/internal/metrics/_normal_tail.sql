{#
    The two-sided p-value of the column `z`, which is erfc(|z| / sqrt(2)). Not every engine has
    erfc, so this is the trapezoid rule of Chiarella and Reichel (1968), with a step of 1/2.
#}
{% macro _normal_tail(z) %}
    {% set x = "(abs(" ~ z ~ ") * " ~ oddsmith._number(0.5 ** 0.5) ~ ")" %}
    {% set pi = oddsmith._number(3.141592653589793) %}
    {% set square = "power(" ~ x ~ ", 2)" %}
    {% set terms = ["1 / " ~ square] %}
    {% for n in range(1, 13) %}
        {% set node = n * n / 4 %}
        {% do terms.append("2 * exp(" ~ oddsmith._number(0 - node) ~ ") / (" ~ oddsmith._number(node) ~ " + " ~ square ~ ")") %}
    {% endfor %}
    case
        when {{ x }} < 0.002
        then 1 - 2 / sqrt({{ pi }}) * {{ x }} * (1 - {{ square }} / 3)
        when {{ x }} < 26.4
        then
            {{ x }} * exp(-{{ square }}) / (2 * {{ pi }}) * {{ oddsmith._sum_of(terms) }}
            + case when {{ x }} < 2 * {{ pi }} then 2 / (1 - exp(4 * {{ pi }} * {{ x }})) else 0 end
        when {{ x }} is not null
        then 0
    end
{% endmacro %}
