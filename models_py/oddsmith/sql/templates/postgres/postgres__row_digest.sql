{# With the seed 0, NULL and zero would have the same hash. #}
{% macro postgres__row_digest(columns) %}
    {{ return("hash_record_extended(row(" ~ columns | join(", ") ~ "), 1)") }}
{% endmacro %}
