{# A slot's bin on a row of `histogram_axes`. Whatever lies outside goes to an open bin at each end. #}
{% macro _axis_bin(slot, suffix="") %}
    {% set bin = oddsmith._round_up(slot ~ " / width" ~ suffix) %}
    case
        when {{ bin }} < first_bin{{ suffix }}
        then 0
        when {{ bin }} > last_bin{{ suffix }}
        then cast(last_bin{{ suffix }} - first_bin{{ suffix }} + 2 as integer)
        else cast({{ bin }} - first_bin{{ suffix }} + 1 as integer)
    end
{% endmacro %}
