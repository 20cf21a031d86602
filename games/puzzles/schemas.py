from ninja import Field, Schema


class Par(Schema):
    par: int | None
    par_text: str | None = Field(description="Par in digits, since it can pass 2^53.")
    proven: bool
