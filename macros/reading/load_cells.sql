{#
    A file's text columns, ready to stage. `plain` gives a cell_pattern, or `id`, for each column that
    is expected to hold plain numbers: it becomes doubles, with NaN for any cell that is not one.
#}
{% macro load_cells(relation, columns, plain, markers, skip_blank) %}
    {% set missing = oddsmith.text_list([""] + markers) %}
    select
        {% for column in columns %}
            {% if column in plain %}
                {% set is_id = plain[column] == "id" %}
                {% set pattern = oddsmith.cell_pattern("integer" if is_id else plain[column]) %}
                case
                    when {{ column }} is null
                    then null
                    when regexp_full_match({{ column }}, {{ oddsmith.text(pattern) }})
                    then
                        cast(
                            {{ "replace(" ~ column ~ ", ',', '.')" if plain[column] == "plain_comma" else column }}
                            as double
                        )
                    when
                        {{ oddsmith.literal(is_id) }}
                        or not list_contains({{ missing }}, {{ column }})
                    then {{ oddsmith.number("nan") }}
                end as {{ column }},
            {% else %} {{ column }},
            {% endif %}
        {% endfor %}
        case
            when {{ oddsmith.literal(not skip_blank) }} or trim(source.{{ columns[0] }}) <> ''
            then false
            else trim(concat(source.{{ columns | join(", source.") }})) = ''
        end as is_blank
    from {{ relation }} as source
{% endmacro %}
