"""What the launcher and the node processes agree on."""

PARENT = "CHESS_BUDDY_PARENT"  # the process that a node's process must not outlive
DONE = 0  # a node process's exit status when the run is complete
STOPPED = 75  # when it was only told to stop
FATAL = 78  # when starting it again would not help; it has said why
