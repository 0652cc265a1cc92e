"""A DGT electronic board: its protocol, its serial link, and an emulator."""
