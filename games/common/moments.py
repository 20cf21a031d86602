from datetime import datetime


def in_ms(moment: datetime) -> int:
    """Since 1970, as sockets spell a moment."""
    return round(moment.timestamp() * 1000)
