"""SQL-first credit scorecards.

The public names are those in `__init__.pyi`, where type checkers find them. Each is loaded on first
use, so that importing oddsmith imports no numerical library.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
