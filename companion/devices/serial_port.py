"""Opening a serial port, with errors that say what to do."""

import errno
import os
import termios

import serial

from buddy_types import MissingError

# What a port raises when its cable is pulled. pyserial's own exception is an OSError.
PORT_ERRORS = (OSError, termios.error)

_ADVICE = {
    errno.ENOENT: "there is no such port. Plug the device in, and look in /dev/serial/by-id/ for its name",
    errno.EACCES: "permission denied. Run `sudo usermod -aG dialout $USER`, then log in again",
    errno.EAGAIN: "another program is using it. Close that program",
    errno.EBUSY: "another program is using it. Close that program",
}


def open_port(path: str, baud: int, device: str, timeout: float) -> serial.Serial:
    """A port for this program alone, at 8N1. `device` names what should be there."""
    try:
        return serial.Serial(
            os.path.expanduser(path), baud, timeout=timeout, write_timeout=0.5, exclusive=True
        )
    except (*PORT_ERRORS, ValueError) as error:
        advice = _ADVICE.get(getattr(error, "errno", None) or 0, "it is not a serial port")
        raise MissingError(f"cannot open {device} on {path}: {advice}") from None
