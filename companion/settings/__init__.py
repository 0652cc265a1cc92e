"""Every setting: one typed schema gives defaults, validation, ROS parameters and the reference page."""

from companion.settings.loading import dump_settings, load_settings, with_values
from companion.settings.schema import Settings

__all__ = ["Settings", "dump_settings", "load_settings", "with_values"]
