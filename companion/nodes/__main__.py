"""`python -m companion.nodes NAME... [--ros-args ...]` runs some nodes in one process."""

import sys

from companion.nodes.process import main

main(sys.argv)
