{# DuckDB's progress bar writes to stdout, and its file cache grows with the rows read. #}
{% macro session_settings() %}
    {{ return("set enable_progress_bar = false; set enable_external_file_cache = false") }}
{% endmacro %}
