{% macro taiwan_exclusions() %}
    {{ return({"marriage is undocumented (0)": "marriage = 0", "marriage is other (3)": "marriage = 3"}) }}
{% endmacro %}
