{# The cutoff is known only when the macro is called. A difference of doubles has an exact sign. #}
{% set margin %}
    case
        when isfinite({{ oddsmith.as_number("cutoff") }})
        then {{ oddsmith.as_number("prediction") }} - {{ oddsmith.as_number("cutoff") }}
        else {{ oddsmith.fail(oddsmith.text("The cutoff must be a finite number.")) }}
    end
{% endset %}
{{ oddsmith.either_direction(oddsmith.confusion_matrix, margin, {"cutoff": 0}) }}
