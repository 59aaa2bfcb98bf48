{# The number in a cell that matches cell_pattern for this decimal mark. #}
{% macro cell_number(cell, decimal, as_fraction=false) %}
    {% set pointed = "replace(replace(" ~ cell ~ ", '.', ''), ',', '.')" if decimal == "," else cell %}
    {% set digits = "trim(regexp_replace(" ~ pointed ~ ", '[^-+0-9.eE]', '', 'g'), '-+')" %}
    coalesce(
        try_cast({{ pointed }} as double),
        case
            when regexp_matches({{ cell }}, '^[^0-9]*[-(\x{2212}]|[-\x{2212}]$')
            then -1
            else 1
        end * coalesce(
            {# Moving the point in the text gives the double nearest to it; dividing may not. #}
            {% if as_fraction %}
                case
                    when contains({{ cell }}, '%')
                    then
                        coalesce(
                            try_cast({{ digits }} || 'e-2' as double),
                            cast({{ digits }} as double) / 100
                        )
                end,
            {% endif %}
            cast({{ digits }} as double)
        )
    )
{% endmacro %}
