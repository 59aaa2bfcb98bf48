{% macro redshift__same_value(left, right) %}
    {{ return("(" ~ left ~ " = " ~ right ~ " or " ~ left ~ " is null and " ~ right ~ " is null)") }}
{% endmacro %}
