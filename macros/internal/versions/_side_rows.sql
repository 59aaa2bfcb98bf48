{# The rows of a model's table `<name>_<suffix>` as dictionaries, or none if it has no such table. #}
{% macro _side_rows(model, suffix) %}
    {% if "tables" in model %} {{ return(model.tables.get(suffix)) }} {% endif %}
    {% if not oddsmith._table_exists(model.relation, suffix) %} {{ return(none) }} {% endif %}
    {{ return(oddsmith._fetch(oddsmith._select_all(oddsmith._table_name(model.relation, suffix)))) }}
{% endmacro %}
