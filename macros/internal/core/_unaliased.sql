{#
    A relation that can take our alias. Under --empty or --sample, dbt-postgres gives a ref its
    own, and dbt gives one to the model of a test that has `where`.
#}
{% macro _unaliased(relation) %}
    {% do oddsmith._check_adapter() %}
    {% if relation is string %} {{ return(relation.removesuffix(" dbt_subquery")) }} {% endif %}
    {{ return(modules.re.sub("(?<=[)]) _dbt_[^)]*$", "", relation | string)) }}
{% endmacro %}
