{# Must equal the Python package's version, which runs the fit. #}
{% macro package_version() %} {{ return("0.1.0") }} {% endmacro %}
