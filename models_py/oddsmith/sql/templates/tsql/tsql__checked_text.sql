{# The type of a varchar(max) cannot be asked for, but only text can take a collation. #}
{% macro tsql__checked_text(value, kinds, failure) %}
    {{ return(oddsmith.as_text(value if "integer" in kinds else value ~ " collate Latin1_General_100_BIN2")) }}
{% endmacro %}
