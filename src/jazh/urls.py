"""The one form in which a URL is shown or passed on: without its user, password and query.

The whole URL stays in this process's environment, where the job that downloads it finds it. So it reaches
no command line, no log, and none of Snakemake's records.
"""

import hashlib
import os
import re

URL = re.compile(r"(?<![a-z0-9+.-])[a-z][a-z0-9+.-]*://.*", re.IGNORECASE | re.DOTALL)
# A password may be typed with a raw / ? # or @. It follows a colon that no port number follows.
_CREDENTIALS = re.compile(r"[^/?#:\[]*:(?!\d+(?:[/?#]|$))(?:[^?]*@|.*@)|[^/?#]*@", re.DOTALL)


def public(url: str) -> str:
    """Scheme, host and path."""
    scheme, _, rest = url.partition("://")
    credentials = _CREDENTIALS.match(rest)
    return f"{scheme}://{re.split('[?#]', rest[credentials.end() if credentials else 0 :])[0]}"


def conceal(text: str) -> str:
    """`text` with its URL in public form. A hash stands for a query, since that may choose the content."""

    def stand_in(found: re.Match[str]) -> str:
        query = found[0].partition("?")[2]
        shown = public(found[0]) + (f"#{_digest(query)}" if query else "")
        os.environ[_variable(shown)] = found[0].replace("\0", "")
        return shown

    return URL.sub(stand_in, text)


def reveal(shown: str) -> str:
    """The URL that `conceal` was given, here or in the process that started this one."""
    return os.environ.get(_variable(shown), shown)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def _variable(shown: str) -> str:
    return f"JAZH_URL_{_digest(shown)}"
