#include "shape/core/near_names.h"

#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"

namespace tshape {
namespace {

TEST(NearNames, FindsTyposAndParts) {
  const std::vector<absl::string_view> names = {"dense/logits", "logit", "x",
                                                "Softmax"};
  const char* const kRows[][2] = {{"logits", "logit dense/logits"},
                                  {"softmax", "Softmax"},
                                  {"sfotmax", "Softmax"},
                                  {"y", ""},
                                  {"probabilities", ""}};
  for (const auto& [typed, near] : kRows) {
    EXPECT_EQ(absl::StrJoin(NearNames(typed, names), " "), near);
  }
}

}  // namespace
}  // namespace tshape
