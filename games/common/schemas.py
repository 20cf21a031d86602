"""Shapes that every part of the API shares."""

from typing import Literal

from ninja import Field, Schema

OR_CSV = {"responses": {200: {"content": {"text/csv": {"schema": {"type": "string"}}}}}}


class Problem(Schema):
    code: str
    message: str


class Paging(Schema):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(50, ge=1, le=500)


class TablePaging(Paging):
    format: Literal["json", "csv"] = Field("json", description="CSV holds every row, and ignores paging.")
