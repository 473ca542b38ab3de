#include "shape/testing/hostile.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace tshape {

absl::string_view Hostile::Size() {
  static constexpr const char* kSmall[] = {"0", "1", "1", "2", "2",  "2",
                                           "3", "4", "n", "m", "n-1"};
  static constexpr const char* kLarge[] = {"2147483647", "4611686018427387904"};
  return OneIn(7) ? Pick(kLarge) : Pick(kSmall);
}

absl::string_view Hostile::Number() {
  static constexpr const char* kSmall[] = {"0", "0", "1", "1",  "1",  "1", "2",
                                           "2", "3", "4", "-1", "-1", "-2"};
  static constexpr const char* kLarge[] = {"64",
                                           "300",
                                           "2147483647",
                                           "-2147483648",
                                           "9223372036854775807",
                                           "-9223372036854775807"};
  return OneIn(3) ? Pick(kLarge) : Pick(kSmall);
}

std::string Hostile::List(absl::string_view (Hostile::*item)(), int count) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    const absl::string_view next = (this->*item)();
    absl::StrAppend(&text, i == 0 ? "" : ",", next);
  }
  return text;
}

std::string Hostile::Operand() {
  static constexpr const char* kOdd[] = {
      "f32[*]", "f32[*]", "none",   "VarHandleOp(shape=<2,2>)",
      "f32[]",  "0.0",    "1.0e30", "i64[]={-9223372036854775807-1}"};
  const int count = Below(6);
  switch (Below(12)) {
    case 0:
    case 1:
      return Pick(kOdd);
    case 2:
    case 3:
      return absl::StrCat("i64[]={", OneIn(5) ? "n-2" : Number(), "}");
    case 4:
    case 5:
      return absl::StrCat(
          "i64[", count, "]={",
          List(OneIn(4) ? &Hostile::Size : &Hostile::Number, count), "}");
    case 6:
      return absl::StrCat("i64[", count, ",2]={",
                          List(&Hostile::Number, 2 * count), "}");
    case 7:
      return absl::StrCat("i32[", List(&Hostile::Size, count / 2), "]");
    default:
      return absl::StrCat("f32[", List(&Hostile::Size, count), "]");
  }
}

std::string Hostile::AttributeValue() {
  static constexpr const char* kWords[] = {
      "''",     "'SAME'",  "'VALID'",   "'EXPLICIT'",  "'NHWC'",
      "'NCHW'", "'NDHWC'", "'REFLECT'", "'ab,bc->ac'", "'...a->'"};
  static constexpr const char* kOthers[] = {"f32", "f32", "0.0", "1.5",
                                            "-9223372036854775807-1"};
  switch (Below(10)) {
    case 0:
    case 1:
      return Pick(kWords);
    case 2:
      return absl::StrCat("[", List(&Hostile::Number, Below(9)), "]");
    case 3:
      return absl::StrCat("[1,", List(&Hostile::Number, 2 + Below(2)), ",1]");
    case 4:
      return absl::StrCat("<", List(&Hostile::Size, Below(4)), ">");
    case 5:
      return Pick(kOthers);
    default:
      return std::string(Number());
  }
}

}  // namespace tshape
