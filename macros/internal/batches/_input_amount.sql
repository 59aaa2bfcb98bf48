{#
    The value of one of `watched_inputs` as an amount, or NULL for a code, a level or a date. Zero is
    the same in any unit and says nothing of the range, so it is NULL too, unless the fit met no zeros.
#}
{% macro _input_amount(watched) %}
    {% if watched.input.type not in ("number", "float") or not watched.bins.seen.ranges %}
        {{ return(oddsmith._as_number("null")) }}
    {% endif %}
    {% set value = oddsmith._input_value(watched.input) %}
    {% set tests = [] %}
    {% for code in watched.bins.seen.levels + watched.bins.unseen.levels + ([0] if watched.get("has_zeros", true) else []) %}
        {% do tests.append(value ~ " <> " ~ oddsmith._number(code, watched.input.type)) %}
    {% endfor %}
    {% set amount = oddsmith._finite(oddsmith._as_number(value)) %}
    {{ return("case when " ~ tests | join(" and ") ~ " then " ~ amount ~ " end" if tests else amount) }}
{% endmacro %}
