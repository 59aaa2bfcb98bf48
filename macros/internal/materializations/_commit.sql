{# dbt refuses to commit unless a statement has begun a transaction. #}
{% macro _commit() %}
    {% call statement("begin") %} select 1 {% endcall %} {% do adapter.commit() %}
{% endmacro %}
