#ifndef FUZZ_C_SESSION_H_
#define FUZZ_C_SESSION_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <type_traits>
#include <typeindex>
#include <vector>

#include "shape/c/tshape.h"

namespace tshape::fuzz {

// Calls any function of the C interface with words for its arguments, by the
// types of its parameters, and keeps what it returns. A handle is a number that
// counts back from the latest of its type; `-` is NULL, and `~` a space.
class CSession {
 public:
  CSession() = default;
  CSession(const CSession&) = delete;
  CSession& operator=(const CSession&) = delete;
  // Deletes the oldest first, which is before whatever was made from it.
  ~CSession();

  void SetArguments(std::vector<std::string> words);

  template <typename Result, typename... Parameters>
  void Call(Result (*function)(Parameters...)) {
    constexpr bool kHasStatus =
        (std::is_same_v<Parameters, tshape_status*> || ...);
    // Braces take the arguments in order.
    const std::tuple<Parameters...> arguments{Take<Parameters>()...};
    if constexpr (std::is_void_v<Result>) {
      std::apply(function, arguments);
    } else {
      const Result result = std::apply(function, arguments);
      if constexpr (kHasStatus) CheckStatus(IsFailure(result));
      Keep(result);
    }
  }

  template <typename Handle>
  void Delete(void (*deleter)(Handle*)) {
    Handle* const handle = Take<Handle*>();
    Forget(handle);
    deleter(handle);
  }

  // How to delete each type that is owned.
  template <typename... Handles>
  void SetDeleters(void (*... deleters)(Handles*)) {
    ((deleters_[typeid(const Handles*)] =
          [deleters](void* handle) {
            deleters(static_cast<Handles*>(handle));
          }),
     ...);
  }

  template <typename T>
  T Take() {
    if constexpr (std::is_same_v<T, CSession*>) {
      return this;
    } else if constexpr (std::is_same_v<T, tshape_status*>) {
      return FreshStatus();
    } else if constexpr (std::is_same_v<T, const char*>) {
      return Text();
    } else if constexpr (std::is_same_v<
                             std::remove_const_t<std::remove_pointer_t<T>>,
                             tshape_ctx>) {
      return context;
    } else if constexpr (std::is_pointer_v<T>) {
      return static_cast<T>(Find(typeid(const std::remove_pointer_t<T>*),
                                 std::is_const_v<std::remove_pointer_t<T>>));
    } else if constexpr (std::is_class_v<T>) {
      return T{Id(typeid(T))};
    } else {
      return static_cast<T>(Integer());
    }
  }

  // The rest of the words.
  std::vector<int64_t> Integers();

  // Not null while a shape function runs.
  tshape_ctx* context = nullptr;

 private:
  struct Held {
    std::type_index type;
    void* pointer;
    bool is_owned;
  };

  template <typename T>
  static bool IsFailure(T result) {
    if constexpr (std::is_same_v<T, bool> || std::is_pointer_v<T>)
      return !result;
    else
      return result == -1;
  }

  template <typename T>
  void Keep(T result) {
    using Target = std::remove_pointer_t<T>;
    if constexpr (std::is_same_v<T, const char*>) {
      if (result != nullptr) texts_.emplace_back(result);
    } else if constexpr (std::is_pointer_v<T>) {
      if (result == nullptr) return;
      held_.push_back({typeid(const Target*),
                       const_cast<std::remove_const_t<Target>*>(result),
                       !std::is_const_v<Target>});
    } else if constexpr (std::is_class_v<T>) {
      ids_[typeid(T)].push_back(result.id);
    }
  }

  const char* Text();
  int64_t Integer();
  void* Find(std::type_index type, bool may_be_borrowed);
  uint64_t Id(std::type_index type);
  void Forget(void* handle);
  tshape_status* FreshStatus();
  void CheckStatus(bool has_failed);

  std::vector<std::string> words_;
  size_t taken_ = 0;
  // A shape function runs while its caller's arguments are in use.
  std::deque<std::string> texts_;
  std::vector<Held> held_;
  std::map<std::type_index, std::vector<uint64_t>> ids_;
  std::map<std::type_index, std::function<void(void*)>> deleters_;
  tshape_status* const status_ = tshape_status_new();
};

}  // namespace tshape::fuzz

#endif  // FUZZ_C_SESSION_H_
