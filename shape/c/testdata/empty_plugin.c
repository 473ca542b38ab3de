// A library that is no plugin.

int unrelated(void) { return 0; }
