{# The name of a `class_number`, from `by_class`. #}
{% macro _class_name() %}
    case class_number when 0 then 'all' when 1 then 'bad' when 2 then 'good' else 'unknown' end
{% endmacro %}
