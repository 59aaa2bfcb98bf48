{# A cast to text keeps six digits of a real, and one from text takes Java's suffix in 12d or 12f. #}
{% macro trino__parsed_number(value) %}
    {% set text = "format('%s', " ~ value ~ ")" %}
    {{ return("case when not regexp_like(" ~ text ~ ", '(?i)[df] *$') then try_cast(" ~ text ~ " as double) end") }}
{% endmacro %}
