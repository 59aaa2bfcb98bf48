{# Files are matched by column name, and each column gets a type that holds it in all of them. #}
{% macro parquet_rows(paths, partitioned) %}
    read_parquet(
        {{ oddsmith.file_list(paths) }},
        union_by_name = {{ oddsmith._literal(paths | length > 1) }},
        hive_partitioning = {{ oddsmith._literal(partitioned) }},
        hive_types_autocast = false
    )
{% endmacro %}
