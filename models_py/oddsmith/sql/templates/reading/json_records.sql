{# One row for each line of a JSON Lines file, or each item of a JSON array. #}
{% macro json_records(path, is_array) %}
    read_json_objects(
        {{ oddsmith.file_list([path]) }},
        format = {{ oddsmith._text("array" if is_array else "unstructured") }},
        compression = 'uncompressed',
        hive_partitioning = false
    )
{% endmacro %}
