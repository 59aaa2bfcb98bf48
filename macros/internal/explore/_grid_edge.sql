{# The upper edge of a slot. Dividing by a power of ten gives 0.3 where multiplying would not. #}
{% macro _grid_edge(slot, digits) %}
    {% set edge %}
        case
            when {{ digits }} > 0
            then ({{ slot }}) / power(10, {{ digits }})
            else ({{ slot }}) * power(10, -{{ digits }})
        end + 0
    {% endset %}
    {{ oddsmith._finite(edge) }}
{% endmacro %}
