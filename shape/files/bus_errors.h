#ifndef SHAPE_FILES_BUS_ERRORS_H_
#define SHAPE_FILES_BUS_ERRORS_H_

#include <atomic>

#include "absl/strings/string_view.h"

namespace tshape {

// Reading a mapped page raises SIGBUS if the file has been truncated. While
// this object exists, this thread reads zeros from such a page of `mapping`
// instead, and `*has_faulted` is set.
//
// The signal handler is installed only while some thread has a trap, so a
// handler that the host program installs between calls cannot displace it. Any
// other SIGBUS goes to the handler that was there before.
class BusErrorTrap {
 public:
  BusErrorTrap(absl::string_view mapping, std::atomic<bool>* has_faulted);
  BusErrorTrap(const BusErrorTrap&) = delete;
  BusErrorTrap& operator=(const BusErrorTrap&) = delete;
  ~BusErrorTrap();

  // For the handler. False unless a trap covers `address`.
  static bool Absorb(char* address);

 private:
  const absl::string_view mapping_;
  std::atomic<bool>* const has_faulted_;
  bool was_blocked_;
  BusErrorTrap* next_;
};

}  // namespace tshape

#endif  // SHAPE_FILES_BUS_ERRORS_H_
