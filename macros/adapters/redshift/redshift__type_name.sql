{# A plain text or varchar would be cut at 256 bytes. #}
{% macro redshift__type_name(kind) %}
    {{ return({"number": "double precision", "float": "real", "text": "varchar(65535)", "byte": "smallint"}[kind]) }}
{% endmacro %}
