#include "fuzz/c_session.h"

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <string>
#include <typeindex>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "fuzz/check.h"
#include "shape/c/tshape.h"

namespace tshape::fuzz {
namespace {

// No function gives this code.
constexpr tshape_code kNotSet = 16;

}  // namespace

CSession::~CSession() {
  for (const Held& held : held_) {
    if (held.is_owned) deleters_.at(held.type)(held.pointer);
  }
  tshape_status_delete(status_);
}

void CSession::SetArguments(std::vector<std::string> words) {
  words_ = std::move(words);
  taken_ = 0;
}

const char* CSession::Text() {
  if (taken_ == words_.size()) return "";
  std::string& word = texts_.emplace_back(words_[taken_++]);
  std::ranges::replace(word, '~', ' ');
  return word == "-" ? nullptr : word.c_str();
}

int64_t CSession::Integer() {
  const char* word = Text();
  int64_t value = 0;
  if (word == nullptr) return -1;
  return absl::SimpleAtoi(word, &value) ? value : 0;
}

std::vector<int64_t> CSession::Integers() {
  std::vector<int64_t> integers(words_.size() - taken_);
  for (int64_t& integer : integers) integer = Integer();
  return integers;
}

void* CSession::Find(std::type_index type, bool may_be_borrowed) {
  int64_t back = Integer();
  if (back < 0) return nullptr;
  void* found = nullptr;
  for (const Held& held : std::views::reverse(held_)) {
    if (held.type != type || !(held.is_owned || may_be_borrowed)) continue;
    found = held.pointer;
    if (back-- == 0) break;
  }
  return found;
}

// One that no call gave, or that an earlier shape function did, is a misuse
// that must fail the node.
uint64_t CSession::Id(std::type_index type) {
  const std::vector<uint64_t>& ids = ids_[type];
  const uint64_t back = Integer();
  return back < ids.size() ? ids[ids.size() - 1 - back] : back;
}

// Whatever was borrowed may have been borrowed from it.
void CSession::Forget(void* handle) {
  std::erase_if(held_, [&](const Held& held) {
    return !held.is_owned || held.pointer == handle;
  });
}

tshape_status* CSession::FreshStatus() {
  tshape_status_set(status_, kNotSet, "not set");
  return status_;
}

void CSession::CheckStatus(bool has_failed) {
  const tshape_code code = tshape_status_code(status_);
  const char* message = tshape_status_message(status_);
  Check(code != kNotSet && code != TSHAPE_INTERNAL && code != TSHAPE_UNKNOWN,
        "a call sets its status, to a cause: ", message);
  Check(has_failed == (code != TSHAPE_OK) && has_failed == (*message != '\0'),
        "a result, its code and its message agree: ", message);
}

}  // namespace tshape::fuzz
