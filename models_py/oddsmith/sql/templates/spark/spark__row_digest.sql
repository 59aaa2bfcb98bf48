{# The hash skips NULLs, so their places go in too. A sum of bigints would overflow. #}
{% macro spark__row_digest(columns) %}
    {% set parts = [] %}
    {% for column in columns %} {% do parts.extend([column, column ~ " is null"]) %} {% endfor %}
    {{ return("cast(xxhash64(" ~ parts | join(", ") ~ ") as decimal(28, 0))") }}
{% endmacro %}
