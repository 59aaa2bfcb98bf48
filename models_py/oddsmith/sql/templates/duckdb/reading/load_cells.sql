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
                    {# Quicker than the pattern. The cast would also take 007, 1_000 and padding. #}
                    {% if plain[column] == "plain_point" %}
                        when
                            {{ column }} >= '-'
                            and {{ column }} < ':'
                            and {{ column }} <> '.'
                            and not ({{ column }} >= '00' and {{ column }} < '0:')
                            and not contains({{ column }}, '_')
                        then
                            coalesce(
                                try_cast({{ column }} as double), {{ oddsmith._number("nan") }}
                            )
                    {% else %}
                        when regexp_full_match({{ column }}, {{ oddsmith._text(pattern) }})
                        then
                            cast(
                                {{ "replace(" ~ column ~ ", ',', '.')" if plain[column] == "plain_comma" else column }}
                                as double
                            )
                    {% endif %}
                    when
                        {{ oddsmith._literal(is_id) }}
                        or not list_contains({{ missing }}, {{ column }})
                    then {{ oddsmith._number("nan") }}
                end as {{ column }},
            {% else %} {{ column }},
            {% endif %}
        {% endfor %}
        case
            when {{ oddsmith._literal(not skip_blank) }} or trim(source.{{ columns[0] }}) <> ''
            then false
            else trim(concat(source.{{ columns | join(", source.") }})) = ''
        end as is_blank
    from {{ relation }} as source
{% endmacro %}
