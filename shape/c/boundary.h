#ifndef SHAPE_C_BOUNDARY_H_
#define SHAPE_C_BOUNDARY_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "shape/c/tshape.h"
#include "shape/core/data_type.h"

// What every C function needs: checks of its arguments, and a way to report.

struct tshape_status {
  tshape_code code = TSHAPE_OK;
  std::string message;
};

struct tshape_text {
  std::string bytes;
};

#define TSHAPE_REQUIRE_ARGUMENT(pointer) \
  if ((pointer) == nullptr) return ::tshape::c::NullArgument(#pointer)

// An array may be null if it is empty.
#define TSHAPE_REQUIRE_ARRAY(pointer, count) \
  if ((pointer) == nullptr && (count) > 0)   \
  return ::tshape::c::NullArgument(#pointer)

namespace tshape::c {

absl::Status NullArgument(absl::string_view name);

// `to` may be null.
void Report(tshape_code code, absl::string_view message,
            tshape_status* to) noexcept;
void Report(const absl::Status& outcome, tshape_status* to) noexcept;
// Reports the current exception. Call it only inside a catch block.
void ReportException(tshape_status* to) noexcept;
absl::Status ToStatus(const tshape_status& status);

// Runs `work`, which returns an absl::Status, and reports that or an exception.
template <typename Work>
bool Attempt(tshape_status* status, Work work) noexcept {
  try {
    const absl::Status outcome = work();
    Report(outcome, status);
    return outcome.ok();
  } catch (...) {
    ReportException(status);
    return false;
  }
}

// Likewise for work that returns a `T` or a StatusOr<T>. Returns that value, or
// else `failure`.
template <typename T, typename Work>
T AttemptOr(T failure, tshape_status* status, Work work) noexcept {
  T answer = failure;
  Attempt(status, [&]() -> absl::Status {
    absl::StatusOr<T> outcome = work();
    if (outcome.ok()) answer = *outcome;
    return std::move(outcome).status();
  });
  return answer;
}

// NOLINTBEGIN(bugprone-unhandled-exception-at-new): Attempt handles it.

// Likewise, but returns a new `Handle` that holds the work's value, or else
// null. The caller owns it.
template <typename Handle, typename Work>
Handle* Create(tshape_status* status, Work work) noexcept {
  return AttemptOr<Handle*>(nullptr, status, [&]() -> absl::StatusOr<Handle*> {
    auto outcome = work();
    if (!outcome.ok()) return std::move(outcome).status();
    return new Handle{*std::move(outcome)};
  });
}

template <typename Handle>
Handle* CreateEmpty(tshape_status* status) noexcept {
  return AttemptOr<Handle*>(nullptr, status, [] { return new Handle{}; });
}

// NOLINTEND(bugprone-unhandled-exception-at-new)

// These three accept a null `owner` and an index out of range, and then return
// 0 or null.

template <typename Owner, typename List>
size_t CountOf(const Owner* owner, List Owner::* list) {
  return owner == nullptr ? 0 : (owner->*list).size();
}

template <typename Owner, typename List>
auto ItemOf(const Owner* owner, List Owner::* list, size_t index) {
  return index < CountOf(owner, list) ? &(owner->*list)[index] : nullptr;
}

template <typename Owner>
const char* TextOf(const Owner* owner, std::string Owner::* text) {
  return owner == nullptr ? nullptr : (owner->*text).c_str();
}

inline const char* TextOf(const std::string* text) {
  return text == nullptr ? nullptr : text->c_str();
}

inline absl::string_view BytesOf(const void* data, size_t size) {
  return {static_cast<const char*>(data), size};
}

absl::StatusOr<std::vector<std::string>> ToStrings(const char* const* texts,
                                                   size_t count);

std::optional<DataType> ToDataType(tshape_dtype dtype);
absl::StatusOr<DataType> CheckDataType(tshape_dtype dtype);
inline tshape_dtype FromDataType(DataType dtype) {
  return static_cast<tshape_dtype>(dtype);
}

// Calls a tshape_release in its destructor, unless it has been moved from.
class UserData {
 public:
  UserData(void* data, tshape_release release) noexcept
      : data_(data), release_(release) {}
  UserData(UserData&& other) noexcept
      : data_(other.data_), release_(std::exchange(other.release_, nullptr)) {}
  ~UserData() {
    if (release_ != nullptr) release_(data_);
  }

  void* get() const { return data_; }

 private:
  void* data_;
  tshape_release release_;
};

}  // namespace tshape::c

#endif  // SHAPE_C_BOUNDARY_H_
