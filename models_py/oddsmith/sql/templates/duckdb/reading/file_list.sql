{#
    Paths for DuckDB's readers, which would otherwise take `[`, `*` and `?` for a pattern. No pattern
    can hold a backslash, so such a path goes as it is: DuckDB opens it once it has matched nothing.
#}
{% macro file_list(paths) %}
    {% set exact = [] %}
    {% for path in paths %}
        {% set name = path.as_posix() %}
        {% do exact.append(name if "\\" in name else modules.re.sub("([*?[])", "[\\1]", name)) %}
    {% endfor %}
    {{ return(oddsmith.text_list(exact)) }}
{% endmacro %}
