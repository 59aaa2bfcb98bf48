{# A call of greatest, least, ln, mod or concat, which some engines spell otherwise. #}
{% macro _call(function, arguments) %}
    {% if function == "mod" and target.type not in ("bigquery", "snowflake") %}
        {{ return("(" ~ arguments | join(" % ") ~ ")") }}
    {% elif function == "concat" and target.type != "tsql" %} {{ return(arguments | join(" || ")) }}
    {% endif %}
    {% set names = {"sqlite": {"greatest": "max", "least": "min"}, "tsql": {"ln": "log"}} %}
    {{ return(names.get(target.type, {}).get(function, function) ~ "(" ~ arguments | join(", ") ~ ")") }}
{% endmacro %}
