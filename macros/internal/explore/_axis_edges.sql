{# The two edges of an `axis_bin` on the row `axis` of `histogram_axes`; NULL at an open end. #}
{% macro _axis_edges(bin, axis, prefix="") %}
    {% set k = "(" ~ bin ~ " + " ~ axis ~ ".first_bin - 1)" %}
    case
        when {{ bin }} > 0
        then
            {{ oddsmith._grid_edge("(" ~ k ~ " - 1) * " ~ axis ~ ".width", axis ~ ".axis_digits") }}
    end as {{ prefix }}lower_edge,
    case
        when {{ k }} <= {{ axis }}.last_bin
        then {{ oddsmith._grid_edge(k ~ " * " ~ axis ~ ".width", axis ~ ".axis_digits") }}
    end as {{ prefix }}upper_edge
{% endmacro %}
