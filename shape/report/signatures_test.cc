#include "shape/report/signatures.h"

#include <cstdint>
#include <sstream>
#include <vector>

#include "gtest/gtest.h"
#include "shape/core/data_type.h"
#include "shape/graph/signature_listing.h"

namespace tshape {
namespace {

using Kind = ListedValue::Kind;

SignatureListing Listing() {
  const ListedValue values = {.key = "values",
                              .name = "v:0",
                              .dtype = DataType::kInt64,
                              .shape = std::vector<int64_t>{-1, 2}};
  const ListedValue sparse = {
      .kind = Kind::kSparse, .key = "ids", .parts = {values}};
  const ListedValue unranked = {.dtype = DataType::kBool};
  const ListedValue none = {.kind = Kind::kLiteral, .name = "None"};
  const ListedValue pair = {.kind = Kind::kTuple, .parts = {unranked, none}};
  return {"savedmodel",
          {{.tags = {"serve", "gpu"},
            .signatures = {{.key = "run", .inputs = {sparse}}},
            .functions = {{.path = "f", .name = "f_1", .result = pair}}}}};
}

TEST(SignaturesTest, TextIndentsTheParts) {
  std::ostringstream out;
  WriteText(Listing(), out, /*color=*/false);
  EXPECT_EQ(out.str(), R"(Signature run (tag set serve,gpu)
  input  ids       sparse
           values  int64  [?, 2]  v:0

Function f (tag set serve,gpu)
  result         tuple
            [0]  bool     unknown rank
            [1]  literal  None
)");
}

TEST(SignaturesTest, JsonNestsTheParts) {
  std::ostringstream out;
  WriteJson(Listing(), out);
  EXPECT_EQ(
      out.str(),
      R"({"format":"savedmodel","tag_sets":[{"tags":["serve","gpu"],)"
      R"("signatures":[{"key":"run","method":null,"inputs":[)"
      R"({"kind":"sparse","key":"ids","name":null,"parts":[)"
      R"({"kind":"tensor","key":"values","name":"v:0","dtype":"int64","shape":[null,2]}]}],)"
      R"("outputs":[]}],"functions":[{"path":"f","name":"f_1","arguments":[],)"
      R"("result":{"kind":"tuple","key":null,"name":null,"parts":[)"
      R"({"kind":"tensor","key":null,"name":null,"dtype":"bool","shape":null},)"
      R"({"kind":"literal","key":null,"name":"None"}]}}]}]})"
      "\n");
}

}  // namespace
}  // namespace tshape
