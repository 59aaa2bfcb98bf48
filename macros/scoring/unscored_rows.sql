{% macro unscored_rows(relation, id) %}
    {% set key = oddsmith.identifier(id) %}
    {% set message = 'A row has no "' ~ id ~ '", so it would be scored again on every run. Give every row an id.' %}
    (
        select *
        from {{ oddsmith._unaliased(relation) }} as source
        where
            case
                when source.{{ key }} is null
                then {{ oddsmith._fail(oddsmith._text(message), "true") }}
                else true
            end
            {% if is_incremental() %}
                and not exists (
                    select 1 from {{ this }} as past where past.{{ key }} = source.{{ key }}
                )
            {% endif %}
    )
{% endmacro %}
