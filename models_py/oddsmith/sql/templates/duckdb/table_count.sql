{# How many tables and views the current database holds. #}
{% macro table_count() %}
    select count(*) as tables
    from information_schema.tables
    where table_catalog = current_database()
{% endmacro %}
