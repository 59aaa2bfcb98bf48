{# A UTF-8 file as the text columns c0, c1, ... Nothing is left for DuckDB to guess. #}
{% macro csv_cells(path, width, delimiter, skip) %}
    read_csv(
        {{ oddsmith.file_list([path]) }},
        auto_detect = false,
        header = false,
        hive_partitioning = false,
        compression = 'none',
        strict_mode = true,
        quote = '"',
        escape = '"',
        delim = {{ oddsmith._text(delimiter) }},
        skip = {{ skip }},
        columns = struct_pack(
            {% for position in range(width) %}
                c{{ position }} := 'varchar' {{ "" if loop.last else "," }}
            {% endfor %}
        )
    )
{% endmacro %}
