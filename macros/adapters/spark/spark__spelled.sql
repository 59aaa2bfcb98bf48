{# Spark writes the double 12345678 as 1.2345678E7. #}
{% macro spark__spelled(value) %}
    {% set text = oddsmith.as_text(value) %}
    {% set plain = oddsmith.as_text("cast(" ~ text ~ " as decimal(38, 21))") %}
    {{ return(
        "case when typeof(" ~ value ~ ") in ('double', 'float') and " ~ text ~ " rlike 'E(-4|[7-9]|1[0-5])$' "
        ~ "then regexp_replace(" ~ plain ~ ", '(?<![.])0+$', '') else " ~ text ~ " end"
    ) }}
{% endmacro %}
