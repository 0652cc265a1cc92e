"""The errors that users are meant to read."""


class BuddyError(Exception):
    """A problem whose message names the cause. The command line prints it with no traceback."""


class InputError(BuddyError, ValueError):
    """A file, setting or argument that cannot be used."""


class MissingError(BuddyError, RuntimeError):
    """A program, library, model or device that is needed and not there. Says how to get it."""


class PluginError(BuddyError):
    """A plug-in failed to load, raised, or gave an answer that cannot be used. Names it and its package."""
