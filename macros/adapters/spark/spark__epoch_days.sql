{% macro spark__epoch_days(day) %} {{ return("unix_date(" ~ day ~ ")") }} {% endmacro %}
