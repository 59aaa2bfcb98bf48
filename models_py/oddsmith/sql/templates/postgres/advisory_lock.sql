{# Waits until no other session holds the lock of this name. #}
{% macro advisory_lock(table, release=false) %}
    select
        {{ "pg_advisory_unlock" if release else "pg_advisory_lock" }} (
            hashtextextended({{ oddsmith._text("oddsmith " ~ oddsmith._table_name(table)) }}, 0)
        )
{% endmacro %}
