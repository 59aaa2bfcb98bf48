{# The quoted name of a relation, or of the side table `<name>_<suffix>` that lies next to it. #}
{% macro _table_name(relation, suffix=none) %}
    {% set name = relation.identifier ~ ("_" ~ suffix if suffix else "") %}
    {{ return(oddsmith._identifiers([relation.database, relation.schema, name] | select | list) | join(".")) }}
{% endmacro %}
