{# The cutoff is known only when the macro is called. A difference of doubles has an exact sign. #}
{% set margin %}
    case
        when isfinite({{ oddsmith._as_number("cutoff") }})
        then {{ oddsmith._as_number("prediction") }} - {{ oddsmith._as_number("cutoff") }}
        else {{ oddsmith._fail(oddsmith._text("The cutoff must be a finite number.")) }}
    end
{% endset %}
{{ oddsmith.either_direction(oddsmith.confusion_matrix, margin, {"cutoff": 0}) }}
