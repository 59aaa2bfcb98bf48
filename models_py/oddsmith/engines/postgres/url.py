"""Connects to a PostgreSQL URL. No error raised here holds any part of a password."""

import re
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.address import shown


def connect_url(url: str) -> psycopg.Connection[Any]:
    """Whatever the URL leaves out comes from PGHOST, PGPASSWORD, ~/.pgpass and the like."""
    options = {"fallback_application_name": "oddsmith"} | _parsed(url) | {"client_encoding": "UTF8"}
    try:
        return psycopg.connect(autocommit=True, prepare_threshold=None, **options)
    except psycopg.Error as error:
        reason = " ".join(str(error).split())
    # Raised out here, so that the driver's error, which holds the options, is not chained to it.
    for secret in filter(None, (options.get("password"), options.get("sslpassword"))):
        reason = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", reason)
    raise OddsmithError(
        f"Cannot connect to {shown(url)}: {reason}\n"
        "Check the URL, and give the password in PGPASSWORD or ~/.pgpass."
    )


def _parsed(url: str) -> dict[str, Any]:
    """libpq would quote a malformed URL, or take part of its password for the host or port."""
    rest = url.strip().partition("://")[2]
    if not re.search("[/?@].*@", rest):
        with suppress(psycopg.Error, ValueError):
            options = conninfo_to_dict(f"postgresql://{rest}")
            if re.fullmatch("[0-9,]*", str(options.get("port", ""))):
                return options
    raise OddsmithError(
        "The PostgreSQL URL is malformed. Write postgresql://user@host:5432/database, with any "
        "@ : / ? % inside a part percent-encoded, and give the password in PGPASSWORD or ~/.pgpass."
    )
