"""tshape's version, which the code and every package take from here."""

VERSION = "0.2.0"

# Ends the shared C library's soname. It rises when a program that was linked
# against an earlier release could break.
ABI_VERSION = "0"
