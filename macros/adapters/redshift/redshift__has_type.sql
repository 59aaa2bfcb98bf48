{#
    Redshift cannot ask a value's type. So a text input is taken to be text, and a date is read from
    its own text. Single precision shows in a sum, where it alone cannot add 1 to 2^24.
#}
{% macro redshift__has_type(column, kinds) %}
    {% if "float" not in kinds %} {{ return("true" if "text" in kinds else "false") }} {% endif %}
    {% set large = "cast(16777216 as real)" %}
    {{ return(
        "case when " ~ column ~ " - " ~ column ~ " + " ~ large ~ " + cast(1 as real) = " ~ large
        ~ " then cast(" ~ oddsmith.as_text(column) ~ " as real) = " ~ column ~ " else false end"
    ) }}
{% endmacro %}
