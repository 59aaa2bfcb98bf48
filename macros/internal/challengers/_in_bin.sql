{# True where an indicator, given as {rule, sql}, is 1. One level of text needs no lookup. #}
{% macro _in_bin(input) %}
    {% set bin = input.rule.when[0] %}
    {% if bin.type == "text" and bin.get("levels", []) | length == 1 and not bin.get("loose") and target.type != "tsql" %}
        {{ return(oddsmith._input_value(bin, bin.levels) ~ " = " ~ oddsmith._text(bin.levels[0])) }}
    {% endif %}
    {{ return(input.sql ~ " = 1") }}
{% endmacro %}
