{# Two integers would divide to an integer. Quoted text and comments are left as they are. #}
{% macro postgres__term_sql(sql) %}
    {% set pieces = [] %}
    {% for piece in modules.re.findall("(?s)'[^']*'|\"[^\"]*\"|--[^\n]*|/[*].*?[*]/|[|]*/+|.", sql) %}
        {% do pieces.append(" * " ~ oddsmith._number(1) ~ " / " if piece == "/" else piece) %}
    {% endfor %}
    {{ return(pieces | join) }}
{% endmacro %}
