{#
    The one check of reason codes, from a spec or a macro's argument. Each must name one of `names`,
    or a pair of them. A column that a fit left out may keep its code, since the next fit may use it.
    A card that was edited by hand no longer lists those columns, so for that say `only_warn`.
#}
{% macro _check_codes(codes, names, only_warn=false) %}
    {% set complain = exceptions.warn if only_warn else exceptions.raise_compiler_error %}
    {% set known, seen = names | map("lower") | list, [] %}
    {% for feature, given in codes.items() %}
        {% set sides = (feature | lower).split(":") %}
        {% if feature | lower not in known and (sides | length != 2 or sides | reject("in", known) | list) %}
            {% set word, likeness = sides | reject("in", known) | first | default(feature | lower), [] %}
            {% for name in names %}
                {% set shared = zip(word, word[1:]) | map("join") | select("in", name | lower) | list | length %}
                {% do likeness.append([shared / ([word | length, name | length] | max), name]) %}
            {% endfor %}
            {{ complain(
                'reasons.codes names "' ~ feature ~ '", which is not a column or a feature. '
                ~ ('Did you mean "' ~ (likeness | max)[1] ~ '"?' if likeness and (likeness | max)[0] >= 0.4 else "Choose from: " ~ names | unique | join(", ") ~ ".")
            ) }}
        {% elif oddsmith._reason_key(feature) in seen %}
            {{ exceptions.raise_compiler_error('The reason codes name "' ~ feature ~ '" twice. Keep one.') }}
        {% endif %}
        {% do seen.append(oddsmith._reason_key(feature)) %}

        {% set bins = (given.get("bins") or {}) if given is mapping else {} %}
        {% if bins is not mapping %}
            {{ exceptions.raise_compiler_error('The reason codes of "' ~ feature ~ '" must give bins as a mapping from each bin to its wording.') }}
        {% endif %}
        {% for wording in [given] + bins.values() | list %}
            {% set allowed = ["code", "text"] + (["bins"] if loop.first else []) %}
            {% for key in (wording if wording is mapping else []) if key not in allowed %}
                {{ exceptions.raise_compiler_error('The reason codes of "' ~ feature ~ '" have the key "' ~ key ~ '". Use: ' ~ allowed | join(", ") ~ ".") }}
            {% endfor %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
