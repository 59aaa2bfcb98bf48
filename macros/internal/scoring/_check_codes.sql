{#
    Reason codes must name features, or columns that the fit left out. A card that was edited by hand
    has no AUC and no longer lists those columns, so it only warns.
#}
{% macro _check_codes(model, codes, only_warn=false) %}
    {% set is_edited = model.fit.get("auc") is none %}
    {% set complain = exceptions.warn if only_warn or is_edited else exceptions.raise_compiler_error %}
    {% set names = model.features | list %}
    {% if oddsmith._table_exists(model.relation, "features") %}
        {% set tried = oddsmith._fetch(oddsmith._select_all(oddsmith._table_name(model.relation, "features"))) %}
        {% do names.extend(tried | map(attribute="feature")) %}
    {% endif %}
    {% set known = names | map("lower") | list %}
    {% for feature, given in codes.items() %}
        {% if feature | lower not in known and (feature | lower).split(":") | reject("in", known) | list %}
            {{ complain(
                'codes names "' ~ feature ~ '", which is not a feature of the model. Choose from: '
                ~ names[1:] | unique | join(", ") ~ "."
            ) }}
        {% endif %}
        {% for key in (given if given is mapping else []) if key not in ("code", "text") %}
            {{ exceptions.raise_compiler_error('The codes of "' ~ feature ~ '" have the key "' ~ key ~ '". Use code and text.') }}
        {% endfor %}
    {% endfor %}
{% endmacro %}
