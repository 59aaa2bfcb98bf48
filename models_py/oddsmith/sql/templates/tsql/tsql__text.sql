{# SQL Server would otherwise ignore letter case, and narrow the text to one code page. #}
{% macro tsql__text(value) %}
    {{ return("N'" ~ value | replace("'", "''") ~ "' collate Latin1_General_100_BIN2") }}
{% endmacro %}
