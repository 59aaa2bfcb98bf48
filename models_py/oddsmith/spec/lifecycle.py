"""The keys of a model in production."""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, StrictInt

from oddsmith.spec.base import Section


class ReasonCode(Section):
    code: str | StrictInt | None = None
    text: str | None = None

    @classmethod
    def expand_shorthand(cls, given: Any) -> Any:
        return given if isinstance(given, dict) else {"code": given}


class Reasons(Section):
    against: Literal["best", "average"] = "best"
    codes: dict[str, ReasonCode] = Field(default_factory=dict)


class LifecycleSpec(Section):
    reasons: Reasons = Field(default_factory=Reasons)
    # The bad rate of the population from which the rows were sampled.
    bad_rate: Annotated[float, Field(gt=0, lt=1)] | None = None
    pin: Annotated[StrictInt, Field(ge=1)] | StrictBool | None = None
