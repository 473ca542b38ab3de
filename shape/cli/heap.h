#ifndef SHAPE_CLI_HEAP_H_
#define SHAPE_CLI_HEAP_H_

namespace tshape::cli {

// A short process spends more on the first touch of each page than on its work,
// and a huge page costs as much as thirty small ones. Call it before threads
// start. Where the system has no such pages, nothing changes. It takes 1 GiB
// of address space at once.
void UseHugePagesForTheHeap();

}  // namespace tshape::cli

#endif  // SHAPE_CLI_HEAP_H_
