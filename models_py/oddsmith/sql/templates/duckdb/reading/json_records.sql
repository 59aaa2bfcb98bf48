{# One row for each line of a JSON Lines file, or each item of a JSON array. #}
{% macro json_records(path) %}
    read_json_objects(
        {{ oddsmith.file_list([path]) }},
        format = 'auto',
        compression = 'uncompressed',
        hive_partitioning = false
    )
{% endmacro %}
