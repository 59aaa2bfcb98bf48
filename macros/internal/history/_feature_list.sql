{# The features that `features_as_of` is asked for, checked, one for each window: name, stat, of, where, months, otherwise. #}
{% macro _feature_list(features, months) %}
    {% set of_rows, of_numbers = ["count", "count_months"], ["sum", "min", "max", "mean", "trend"] %}
    {% set of_time = ["days_since", "months_since", "months_since_first"] %}
    {% set fail, named, listed = exceptions.raise_compiler_error, [], [] %}
    {% if features is mapping %} {% do named.extend(features.items()) %}
    {% else %}
        {% for short in oddsmith._as_list(features) %}
            {% set stat, _, of = (short | string).partition(":") %}
            {% do named.append([stat ~ ("_" ~ of if of else ""), {"stat": stat, "of": of or none}]) %}
        {% endfor %}
    {% endif %}
    {% if not named %}
        {{ fail("Name at least one feature, such as count or max:dpd.") }}
    {% endif %}

    {% for name, own in named %}
        {% set place = 'The feature "' ~ name ~ '"' %}
        {% if own is not mapping or own.get("stat") not in of_rows + of_numbers + of_time %}
            {{ fail(place ~ " needs a stat, which is one of: " ~ (of_rows + of_numbers + of_time) | join(", ") ~ ".") }}
        {% endif %}
        {% for key in own if key not in ("stat", "of", "where", "months", "otherwise") %}
            {{ fail(place ~ ' has the unknown key "' ~ key ~ '". The keys are stat, of, where, months and otherwise.') }}
        {% endfor %}
        {% if own.stat in of_numbers and not own.get("of") %}
            {{ fail(place ~ " needs a column of numbers. Name it under of, or write " ~ own.stat ~ ":COLUMN.") }}
        {% elif own.stat not in of_numbers and own.get("of") %}
            {{ fail(place ~ " takes no column, since " ~ own.stat ~ " is about the records themselves. Choose them with where.") }}
        {% endif %}
        {% set windows = own.get("months", "all" if own.stat in of_time else months) %}
        {% for window in (windows if windows is sequence and windows is not string else [windows]) or [none] %}
            {% set length = none if window == "all" else oddsmith._whole_number(place ~ "'s months, unless all,", window, 1, 600) %}
            {% set column = name ~ ("_" ~ length ~ "m" if length else "") %}
            {% if column | lower in listed | map(attribute="name") | map("lower") %}
                {{ fail('Two features would be named "' ~ column ~ '". Rename or remove one.') }}
            {% endif %}
            {% do listed.append({
                "name": column, "stat": own.stat, "of": own.get("of"), "where": own.get("where"), "months": length, "otherwise": own.get("otherwise"),
            }) %}
        {% endfor %}
    {% endfor %}
    {{ return(listed) }}
{% endmacro %}
