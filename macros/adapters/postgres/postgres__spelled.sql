{% macro postgres__spelled(value) %}
    {% set text = oddsmith.as_text(value) %}
    {% set is_double = "pg_typeof(" ~ value ~ ") in (cast('real' as regtype), cast('double precision' as regtype))" %}
    {{ return("case when " ~ is_double ~ " and " ~ text ~ " ~ '^-?[0-9]+$' then " ~ text ~ " || '.0' else " ~ text ~ " end") }}
{% endmacro %}
