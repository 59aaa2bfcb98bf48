{#
    A costly expression in a CTE that is read many times. Spark plans and runs a CTE again at each
    use, unless it may give other rows each time, which asking for the partition suggests.
#}
{% macro _shared(expression) %}
    {% set is_spark = target.type in ("spark", "databricks") %}
    {{ return("case when spark_partition_id() >= 0 then " ~ expression ~ " end" if is_spark else expression) }}
{% endmacro %}
