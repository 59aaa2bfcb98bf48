{# An escape string means the same whatever standard_conforming_strings says. #}
{% macro postgres__text(value) %}
    {{ return(("E" if "\\" in value else "") ~ "'" ~ value | replace("\\", "\\\\") | replace("'", "''") ~ "'") }}
{% endmacro %}
