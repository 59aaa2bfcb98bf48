{# A text input spelled as its level is, so that a challenger's many tests can be exact ones. #}
{% macro _own_spelling(input, levels) %}
    {% set bins = [{"missing": true}, {"unseen": true}] %}
    {% set results = [oddsmith.as_text("null"), oddsmith._text((levels | sort(case_sensitive=true) or [""])[-1] ~ "?")] %}
    {% for level in levels | unique(case_sensitive=true) %}
        {% do bins.append({"levels": [level]}) %} {% do results.append(oddsmith._text(level)) %}
    {% endfor %}
    {{ return(oddsmith._bin_case(input, bins, results)) }}
{% endmacro %}
