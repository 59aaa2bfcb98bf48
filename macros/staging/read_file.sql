{% macro read_file(path, as_text=false) %}
    {% if (path | lower).endswith(".parquet") %}
        {{ return("read_parquet(" ~ oddsmith.text(path) ~ ")") }}
    {% endif %}
    {{ return(
        "read_csv(" ~ oddsmith.text(path) ~ ", header = true, skip = 0, sample_size = -1, all_varchar = "
        ~ oddsmith.literal(as_text) ~ ")"
    ) }}
{% endmacro %}
