{#
    A relation that can take our alias. Under --empty or --sample, dbt-postgres gives a ref its
    own.
#}
{% macro _unaliased(relation) %}
    {% do oddsmith._check_adapter() %}
    {% if relation is string %} {{ return(relation) }} {% endif %}
    {{ return(modules.re.sub("(?<=[)]) _dbt_[^)]*$", "", relation | string)) }}
{% endmacro %}
