{#
    SQL for the z within which a standard normal lies with probability `confidence`. It is a ratio of
    two polynomials, from Wichura (1988), "Algorithm AS 241: The percentage points of the normal
    distribution". Their coefficients start with the highest power.
#}
{% macro _critical_value(confidence) %}
    {% if not 0 < confidence | float(0) <= 0.999999 %}
        {{ exceptions.raise_compiler_error("confidence must be above 0 and at most 0.999999, such as 0.95, not " ~ confidence ~ ".") }}
    {% endif %}
    {% set half = confidence | float / 2 %}
    {% set x, factor, above, below = (
        oddsmith._number(0.180625 - half * half), half,
        [2509.0809287301227, 33430.57558358813, 67265.7709270087, 45921.95393154987, 13731.69376550946, 1971.5909503065513, 133.14166789178438, 3.3871328727963665],
        [5226.495278852854, 28729.085735721943, 39307.89580009271, 21213.794301586597, 5394.196021424751, 687.1870074920579, 42.31333070160091, 1],
    ) if half <= 0.425 else (
        "(sqrt(-ln(" ~ oddsmith._number(0.5 - half) ~ ")) - " ~ oddsmith._number(1.6) ~ ")", 1,
        [0.0007745450142783414, 0.022723844989269184, 0.2417807251774506, 1.2704582524523684, 3.6478483247632045, 5.769497221460691, 4.630337846156546, 1.4234371107496835],
        [1.0507500716444169e-09, 0.0005475938084995345, 0.015198666563616457, 0.14810397642748008, 0.6897673349851, 1.6763848301838038, 2.053191626637759, 1],
    ) %}
    {% set horner = "(" * 8 ~ (["%.17e"] * 8) | join(") * " ~ x ~ " + ") ~ ")" %}
    {{ return("(" ~ oddsmith._number(factor) ~ " * " ~ horner | format(*above) ~ " / " ~ horner | format(*below) ~ ")") }}
{% endmacro %}
