{# IS NOT DISTINCT FROM would compare every pair of rows, while arrays can be hashed. #}
{% macro postgres__same_value(left, right) %}
    {{ return("array[" ~ left ~ "] = array[" ~ right ~ "]") }}
{% endmacro %}
