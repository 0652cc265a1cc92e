"""`Table`, the public name that `OfflineSession` also goes by."""

from companion.offline.session import OfflineSession as Table

__all__ = ["Table"]
