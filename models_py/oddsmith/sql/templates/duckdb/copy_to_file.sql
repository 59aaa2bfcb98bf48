{% macro copy_to_file(sql, path, extension) %}
    {% set options = {".parquet": "format parquet", ".csv": "format csv, header"}[extension] %}
    {{ return("copy (" ~ sql ~ "\n) to " ~ oddsmith._text(path) ~ " (" ~ options ~ ", use_tmp_file false)") }}
{% endmacro %}
