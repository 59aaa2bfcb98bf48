"""What every part of the spec shares."""

import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from oddsmith.common.errors import suggestion

Value = bool | int | float | datetime.date | str


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, given: Any) -> Any:
        given = cls.expand_shorthand(given)
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f'unknown key "{key}". {suggestion(str(key), cls.model_fields)}')
        return given

    @classmethod
    def expand_shorthand(cls, given: Any) -> Any:
        """Override where a single word may stand for the whole section."""
        return given
