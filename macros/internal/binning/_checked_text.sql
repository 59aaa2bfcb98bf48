{# A value as text if it is NULL or of one of these kinds, and otherwise `failure`. #}
{% macro _checked_text(value, kinds, failure) %}
    {{ return(adapter.dispatch("checked_text", "oddsmith")(value, kinds, failure)) }}
{% endmacro %}

{% macro default__checked_text(value, kinds, failure) %}
    {# Spark's error has no type, and a cast of it to text may become NULL without being raised. #}
    {% set failure = oddsmith.as_text("hash(" ~ failure ~ ")") if target.type in ("spark", "databricks") else failure %}
    {{ return(
        "case when " ~ oddsmith._has_type(value, kinds) ~ " or " ~ value ~ " is null then "
        ~ oddsmith.as_text(value) ~ " else " ~ failure ~ " end"
    ) }}
{% endmacro %}
