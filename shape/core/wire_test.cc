#include "shape/core/wire.h"

#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "gtest/gtest.h"

namespace tshape {
namespace {

TEST(Wire, VarintsRoundTrip) {
  for (const uint64_t value : {0ul, 127ul, 128ul, 1ul << 35, ~0ul}) {
    std::string bytes;
    AppendVarint(value, bytes);
    absl::string_view rest = bytes;
    EXPECT_EQ(ConsumeVarint(rest), value);
    EXPECT_TRUE(rest.empty());
    rest = absl::string_view(bytes).substr(0, bytes.size() - 1);
    EXPECT_EQ(ConsumeVarint(rest), std::nullopt);
  }
}

TEST(Wire, WalksEveryWireType) {
  const absl::string_view bytes = "\x08\x96\x01\x11qwertyui\x1a\x02hi\x25wxyz";
  std::string seen;
  EXPECT_TRUE(ForEachField(bytes, [&](const WireField& field) {
    absl::StrAppend(&seen, field.number, "=", field.payload, " ");
  }));
  EXPECT_EQ(seen, "1=\x96\x01 2=qwertyui 3=hi 4=wxyz ");
  EXPECT_EQ(FindPayload(bytes, 3), "hi");
  EXPECT_EQ(FindPayload(bytes, 4), "");
}

TEST(Wire, RefusesMalformedMessages) {
  for (const absl::string_view bytes :
       {"\x08", "\x08\x80", "\x0a\x05hi", "\x0dxy", "\x0b", "\x02\x01x"}) {
    EXPECT_FALSE(ForEachField(bytes, [](const WireField&) {})) << bytes;
  }
}

}  // namespace
}  // namespace tshape
