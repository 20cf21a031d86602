"""How programs write dates, times and measurements. None of their numbers is a tower or a disk."""

_SECONDS = r":\d\d(?:\.\d+|,\d{3,}|,\d\d(?=,\ )|,\d++(?!,))?"  # In "10:11:12,1,3" the commas part cells.
_ZONE = r"(?i:z|[+-]\d\d:?\d\d(?!:)|\ [+-]\d{4}|\ ?[ap]m\b|\ (?:utc|gmt)\b(?:[+-]\d+)?)"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_AS_C_WRITES_IT = r"(?:[A-Z][a-z]{2}\ ){2}\ ?\d\d?\ \d\d:\d\d:\d\d\ \d{4}\b"  # Tue Jan  5 10:11:12 2027
# "10:11" by itself may be a step and a disk, and "1/1/27" a mistyped move. Together they are a time.
_WITH_A_DATE = rf"\d{{1,4}}[/.-]\d\d?[/.-]\d{{2,4}}(?:T|,?\ )\d\d?:\d\d(?:{_SECONDS})?"
TIMESTAMP = rf"(?:{_AS_C_WRITES_IT}|{_WITH_A_DATE}|\d\d?:\d\d{_SECONDS}){_ZONE}?"

# For a verbose pattern that ignores case.
TIMES_AND_MEASURES = (
    TIMESTAMP,
    r"\d{4}[-/]\d\d[-/]\d\dt? | \b\d\d?[/.-]\d\d?[/.-]\d{4}\b | ^[a-z]{3}\ +\d\d?(?=\ \d\d:\d\d:)",  # Dates.
    rf"\b(?:\d\d?\ {_MONTH}|{_MONTH}\ +\d\d?),?(?=\ \d\d?:\d\d)",
    r"\b(?:19|20)\d\d[-–](?:19|20)\d\d\b",  # A copyright's years.
    r"\d\d?:\d\d\ ?[ap]m\b | \b(?:time|elapsed)\W{1,3}\d+:\d\d\b(?:\.\d++)?",
    r"\b\d{1,3}:\d\d\.\d++ | \b0:0\d\b",  # A stopwatch. `readouts` finds its other times.
    r"\b\d{1,3}%\|[^|]{,200}\|\ *\d+/\d+\ \[[\d:]+<[^\]]{,80}\]",  # A progress bar with its times.
    r"[(\[]\ *\d++(?:\.\d+)?\ ?(?:[mμn]?s|%)[)\]] | ^\ *\d{1,3}%(?=\ +\S) | ^\ *\d{2,3}\ ?%\ *$",  # (5 s), 14%
    r"(?<![\w.])\d++\ ?(?-i:[mμn]s|[kK]B|[KMG]iB)\b",  # "1 MB" and "1 GB" may be moves.
    r"""(?<![\w.])(?<!\d[,:-]) (?: \d++ (?:m|\ ?(?:h|hours?|mins?|minutes?)) ,?(?:\ and)?\ ? ){0,2}   # 1m05s
        \d++ (?: (?-i:s)(?!->) | \ secs? | \ seconds )\b""",
    r"\b\d++e-\d\d(?:\ ?s)?\b",  # 2e-06
    r"(?<=after\ |\ took\ )\d++\ (?:s|second)\b",  # Elsewhere these may be a disk and a tower.
    r"\b1[6-9]\d{8}(?:\d{3})?(?:\.\d++)?\b",  # Seconds or milliseconds since 1970.
    r"\breward[\ :=]{1,2}-?\d++(?:\.\d++)?(?!\ ?[/-]|[\ .]\d|e-)",  # A learning agent's.
    r"\bv\d++(?:\.\d++){2}",  # A version.
    r"(?:\bt=)?(?<!\d)(?:\d++m)?\d++\.(?!0++(?!\d))\d++(?:e-?\d+|\ ?s\b)? | \b0x[0-9a-f]+",  # 0.5, 0m0.5s, 0x0
)
