{# Written in one step, Jinja would fold this into Python source that does not compile. #}
{% macro _infinity() %} {% set text = "inf" %} {{ return(text | float) }} {% endmacro %}
