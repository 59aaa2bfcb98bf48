{# A value as text if it is NULL or of one of these kinds, and otherwise `failure`. #}
{% macro _checked_text(value, kinds, failure) %}
    {{ return(adapter.dispatch("checked_text", "oddsmith")(value, kinds, failure)) }}
{% endmacro %}

{% macro default__checked_text(value, kinds, failure) %}
    {{ return(
        "case when " ~ oddsmith._has_type(value, kinds) ~ " or " ~ value ~ " is null then "
        ~ oddsmith.as_text(value) ~ " else " ~ failure ~ " end"
    ) }}
{% endmacro %}
