{# A boolean cannot be cast to a double, and text is the one type that both can become. #}
{% macro postgres__label_number(value) %}
    {% set text = oddsmith.as_text(value) %}
    {{ return("case " ~ text ~ " when '0' then 0 when '1' then 1 when 'false' then 0 when 'true' then 1 else " ~ oddsmith._as_number(text) ~ " end") }}
{% endmacro %}
