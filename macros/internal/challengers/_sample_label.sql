{#
    What a row of `performance`, or of `fraction_performance`, named `measured`, is to a model. Rows
    are called in-sample, held-out or out-of-time only if they give the `figure` that the fit recorded
    for those, since a column that says "test" may be of another split than this model's.
#}
{% macro _sample_label(fit, figure="auc") %}
    {% if not fit %} {{ return(oddsmith.as_text("null")) }} {% endif %}
    {% set same_size = "abs(measured." ~ oddsmith.identifier("rows") ~ " / " ~ oddsmith._number(fit.rows) ~ " - 1) < 1e-9" %}
    case
        {% for prefix, label in {"": "in-sample", "test_": "held-out", "out_of_time_": "out-of-time"}.items() %}
            {% set recorded = oddsmith._as_number(oddsmith._literal(fit.get(prefix ~ figure))) %}
            when
                abs(measured.{{ figure }} - {{ recorded }})
                < 1e-10 {{ "and " ~ same_size if not prefix }}
            then '{{ label }}'
        {% endfor %}
        else 'other rows'
    end
{% endmacro %}
