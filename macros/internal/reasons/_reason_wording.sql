{# Reason codes in full, {code, text, bins}, under each feature's `reason_key`. #}
{% macro _reason_wording(codes) %}
    {% set wording = {} %}
    {% for feature, given in codes.items() %}
        {% set given = given if given is mapping else {"code": given} %}
        {% set bins = {} %}
        {% for bin, own in (given.get("bins") or {}).items() %}
            {% do bins.update({bin | lower if bin is boolean else bin | string: own if own is mapping else {"text": own} }) %}
        {% endfor %}
        {% do wording.update({oddsmith._reason_key(feature): dict(given, bins=bins)}) %}
    {% endfor %}
    {{ return(wording) }}
{% endmacro %}
