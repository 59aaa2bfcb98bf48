{# On an adapter that cannot run the file reader, dbt finds this one. #}
{% materialization data_file, default %}
    {% do oddsmith._only_on(
        ["duckdb"], "materialized='data_file'", "Load the file into a table, or make it a seed."
    ) %}
{% endmaterialization %}
