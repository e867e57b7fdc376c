"""Tiled maps, in XML (TMX) and JSON (TMJ).

pytiled-parser is not used, because it opens and unpacks files itself, where no limit can be put on them.
"""

from .maps import read

__all__ = ["read"]
