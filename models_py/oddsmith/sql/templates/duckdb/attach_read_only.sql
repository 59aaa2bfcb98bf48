{% macro attach_read_only(path, alias) %}
    {{ return("attach " ~ oddsmith._text(path) ~ " as " ~ oddsmith.identifier(alias) ~ " (type duckdb, read_only)") }}
{% endmacro %}
