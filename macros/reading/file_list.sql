{# Paths for DuckDB's readers, which would otherwise take `[`, `*` and `?` for a pattern. #}
{% macro file_list(paths) %}
    {% set exact = [] %}
    {% for path in paths %}
        {% do exact.append(modules.re.sub("([*?[])", "[\\1]", path | string)) %}
    {% endfor %}
    {{ return(oddsmith.text_list(exact)) }}
{% endmacro %}
