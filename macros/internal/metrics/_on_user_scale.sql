{# A `risk` as the prediction that it came from. Subtracting from 0 avoids a negative zero. #}
{% macro _on_user_scale(risk, higher_is) %}
    {{ return("(0 - " ~ risk ~ ")" if higher_is == "good" else risk) }}
{% endmacro %}
